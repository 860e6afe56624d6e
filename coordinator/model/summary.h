// What a run has found, and where it stands. docs/commands.md describes the fields.
#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/model/games.h"
#include "coordinator/model/setup.h"

namespace spar {

// The games that were lost by faults.
struct FaultCounts {
  std::int64_t total = 0;
  std::map<std::string, std::map<std::string, std::int64_t>> by_player;  // And by cause.

  void add(const PlayedGame& game) {
    if (!is_fault(game.ending)) return;
    ++total;
    ++by_player[game.loser()][game.ending];
  }
};

struct Failure {
  std::string message;
  std::vector<std::string> evidence;  // Lines of output.
};

// Why a worker cannot play a run.
struct WorkerProblem : Failure {
  std::string worker;
};

struct ClockScales {
  double min = 1;
  double max = 1;
};

struct BuildUnderWay {
  std::string worker;
  std::string build;

  bool operator==(const BuildUnderWay&) const = default;
};

struct Summary {
  std::int64_t run = 0;
  std::optional<std::string> name;
  std::string kind;
  std::string game;
  bool finished = false;
  std::int64_t games = 0;
  std::optional<std::int64_t> planned_games;
  std::optional<std::string> digest;  // Absent, like the results, until the run has been loaded.
  FaultCounts faults;
  std::optional<ClockScales> clock_scales;
  std::optional<Failure> failure;
  std::vector<WorkerProblem> problems;
  std::vector<BuildUnderWay> building;
  std::optional<std::int64_t> next_run;  // That its winner has gone on to.
  std::optional<Setup> setup;            // It is not stored, but read from the run's config.
  std::any results;                      // As a type of its kind's own.

  // Null if it has no results of that type.
  template <class Results>
  [[nodiscard]] const Results* results_as() const {
    return std::any_cast<Results>(&results);
  }
};

// The first four can be asked for, and are stored. The others follow from a run's summary.
enum class RunState : std::uint8_t {
  kRunning,
  kQueued,
  kPaused,
  kStopped,
  kFinished,
  kFailed,
  kBlocked
};
inline constexpr std::array<std::string_view, 7> kRunStates = {
    "running", "queued", "paused", "stopped", "finished", "failed", "blocked"};
constexpr std::string_view name_of(RunState state) {
  return kRunStates.at(static_cast<std::size_t>(state));
}

struct RunStatus : Summary {
  RunState state = RunState::kStopped;
  std::optional<double> games_per_second;
  std::optional<double> seconds_left;
  std::optional<std::string> owner;
  std::string created;
  std::string started;
  int priority = 0;
  int share = 1;
  std::optional<std::string> outdated;  // Why this version of spar cannot continue it.
  std::int64_t suspect_games = 0;       // Unconfirmed games of barred workers.
};

// A worker whose games do not count.
struct Ban {
  WorkerId worker = 0;
  std::string worker_name;
  std::string reason;
  std::int64_t run = 0;  // 0 for all.
};

struct WorkerStatus {
  std::string worker;
  std::int64_t cores = 0;
  std::optional<std::int64_t> nodes_per_second;
  std::int64_t games = 0;
  std::optional<double> games_per_second;
  std::int64_t faults = 0;                    // In the store, and so also before a restart.
  std::optional<std::int64_t> passed_audits;  // The coordinator's own worker is not audited.
  std::optional<std::string> building;
};

struct FleetStatus {
  std::vector<Ban> barred;
  std::optional<std::vector<WorkerStatus>> workers;  // Only a coordinator knows them.
};

struct StoreStatus : FleetStatus {
  std::vector<RunStatus> runs;  // By number, and without opening lines.
};

}  // namespace spar
