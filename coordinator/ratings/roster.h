#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "coordinator/ratings/rating_list.h"

namespace spar {

// The different players of a store's matches. A player is what played, whatever it was called.
class Roster {
 public:
  explicit Roster(std::span<const RunStatus> runs);

  // The index of a run's player, which is added if it is new.
  int enter(const RunStatus& run, const std::string& label);
  // Call it once all are entered. It gives each a name that no other has.
  void name_players();
  // By such a name, by a label, or by ENGINE@HASH. Throws InputError if there is none.
  [[nodiscard]] std::set<int> find(const std::string& name) const;

  [[nodiscard]] std::vector<RatedPlayer>& players() { return players_; }

 private:
  [[nodiscard]] std::string longest_hash(const std::string& commit) const;

  std::set<std::string> hashes_;
  std::map<std::tuple<std::string, std::string, std::string>, int> indices_;
  std::vector<RatedPlayer> players_;
  std::map<std::string, std::set<int>> by_label_;
};

}  // namespace spar
