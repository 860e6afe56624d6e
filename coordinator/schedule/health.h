#pragma once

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
  static constexpr int kMostFaultsInARow = 10;

  // For each game as it arrives.
  void note(const PlayedGame& game);

  // A worker cannot play. If `is_fatal` nobody can, and the run has failed.
  void note(const std::string& worker, const Trouble& problem, bool is_fatal);

  [[nodiscard]] const std::optional<Trouble>& failure() const { return failure_; }

  // The fields `failure` and `problems` of a summary.
  [[nodiscard]] Json summary() const;

 private:
  std::map<std::string, int> faults_in_a_row_;  // By player.
  int faults_ = 0;
  std::vector<std::pair<std::string, Trouble>> problems_;  // The latest, with their workers.
  std::optional<Trouble> failure_;
};

}  // namespace spar
