#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "coordinator/model/games.h"

namespace spar {

class StoredRun;

// The PGN tags that say what a match has tested, and how that came out. Other runs have none.
class MatchTags {
 public:
  using Tags = std::vector<std::pair<std::string, std::string>>;  // Some values may be empty.

  explicit MatchTags(const StoredRun& run);

  [[nodiscard]] const Tags& of(const PlayedGame& game) const;

 private:
  std::map<std::pair<std::string, std::string>, Tags> by_players_;
  Tags none_;
};

}  // namespace spar
