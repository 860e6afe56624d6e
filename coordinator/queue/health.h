#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "coordinator/model/summary.h"

namespace spar {

// What has gone wrong with a run's engines and workers since it was last started. It forgets at a
// restart, so that a run goes on once the cause is mended.
class Health {
 public:
  // A player may not lose so many games by faults on one worker.
  static constexpr std::size_t kMostFaultsInARow = 10;
  static constexpr std::size_t kMostRecentFaults = 20;
  static constexpr std::size_t kRecentGames = 50;

  // For each game as it arrives. Returns the failure if that is one fault too many.
  std::optional<Failure> note_game(WorkerId id, const std::string& worker, const PlayedGame& game);
  // The first failure stands.
  void fail(const Failure& failure);

  // A worker cannot play.
  void note_problem(WorkerId id, const std::string& worker, const Failure& problem);
  // The problem may be every worker's. If no other can play, the run fails with the latest such.
  void suspect(const std::string& worker, const Failure& problem);
  void fail_if_suspected();

  [[nodiscard]] bool has_given_up(WorkerId worker) const { return given_up_.contains(worker); }
  // Whether a worker other than `doubter` has played games, and not given up since.
  [[nodiscard]] bool is_playable(WorkerId doubter) const;

  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

  // The latest.
  [[nodiscard]] const std::vector<WorkerProblem>& problems() const { return problems_; }

 private:
  // By worker and player, from the first fault on: which games it lost so, the latest lowest.
  std::map<std::pair<std::string, std::string>, std::bitset<kRecentGames>> recent_;
  int faults_ = 0;
  std::set<WorkerId> playing_;
  std::set<WorkerId> given_up_;
  std::vector<WorkerProblem> problems_;
  std::optional<Failure> suspicion_;
  std::optional<Failure> failure_;
};

}  // namespace spar
