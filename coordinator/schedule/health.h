#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "coordinator/games.h"
#include "coordinator/json.h"
#include "engine/trouble.h"

namespace spar {

// As `failure` in a summary.
Json trouble_json(const Trouble& trouble);

// What has gone wrong with a run's engines and workers since it was last started. It forgets at a
// restart, so that a run goes on once the cause is mended.
class Health {
 public:
  // A player may not lose so many games by faults on one worker.
  static constexpr std::size_t kMostFaultsInARow = 10;
  static constexpr std::size_t kMostRecentFaults = 20;
  static constexpr std::size_t kRecentGames = 50;

  // For each game as it arrives. Returns the trouble if that is one fault too many.
  std::optional<Trouble> note_game(WorkerId id, const std::string& worker, const PlayedGame& game);
  // The first failure stands.
  void fail(const Trouble& trouble);

  // A worker cannot play.
  void note_problem(WorkerId id, const std::string& worker, const Trouble& problem);
  // Nor may any other: the run fails with the latest such problem, once all hope is given up.
  void suspect(const std::string& worker, const Trouble& problem);
  void give_up_hope();

  [[nodiscard]] bool has_problems() const { return !problems_.empty(); }
  [[nodiscard]] bool has_given_up(WorkerId worker) const { return given_up_.contains(worker); }
  // Whether a worker other than `doubter` has played games, and not given up since.
  [[nodiscard]] bool is_playable(WorkerId doubter) const;

  [[nodiscard]] const std::optional<Trouble>& failure() const { return failure_; }

  // The fields `failure` and `problems` of a summary.
  [[nodiscard]] Json summary() const;

 private:
  // By worker and player, from the first fault on: which games it lost so, the latest lowest.
  std::map<std::pair<std::string, std::string>, std::bitset<kRecentGames>> recent_;
  int faults_ = 0;
  std::set<WorkerId> playing_;
  std::set<WorkerId> given_up_;
  std::vector<std::pair<std::string, Trouble>> problems_;  // The latest, with their workers.
  std::optional<Trouble> suspicion_;
  std::optional<Trouble> failure_;
};

}  // namespace spar
