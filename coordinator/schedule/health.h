#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/games.h"
#include "coordinator/json.h"
#include "engine/trouble.h"

namespace spar {

// What has gone wrong with a run's engines and workers since it was last started. It forgets at a
// restart, so that a run goes on once the cause is mended.
class Health {
 public:
  // The run fails if a player, on one worker, loses so many games by faults.
  static constexpr std::size_t kMostFaultsInARow = 10;
  static constexpr std::size_t kMostRecentFaults = 20;
  static constexpr std::size_t kRecentGames = 50;

  // For each game as it arrives.
  void note(const std::string& worker, const PlayedGame& game);

  // A worker cannot play. If `is_fatal` nobody can, and the run has failed.
  void note(const std::string& worker, const Trouble& problem, bool is_fatal);

  [[nodiscard]] const std::optional<Trouble>& failure() const { return failure_; }

  // The fields `failure` and `problems` of a summary.
  [[nodiscard]] Json summary() const;

 private:
  // By worker and player, from the first fault on: which games it lost so, the latest lowest.
  std::map<std::pair<std::string, std::string>, std::bitset<kRecentGames>> recent_;
  int faults_ = 0;
  std::vector<std::pair<std::string, Trouble>> problems_;  // The latest, with their workers.
  std::optional<Trouble> failure_;
};

}  // namespace spar
