// Finding runs and games among many. docs/api.md describes the fields.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/model/summary.h"

namespace spar {

// Of an SPRT, and of a tune's closing match.
inline constexpr std::array<std::string_view, 5> kRunVerdicts = {"H1", "H0", "undecided",
                                                                 "stronger", "weaker"};

// An empty text matches all.
struct RunQuery {
  static constexpr std::int64_t kAll = std::numeric_limits<std::int64_t>::max();

  std::string search;  // Each word must be in what describes the run, or be its number.
  std::string kind;
  std::string game;
  std::string owner;
  std::string state;  // One of kRunStates; or "open" for those that may yet play, or "ended".
  std::string verdict;
  bool has_faults = false;
  std::int64_t before = kAll;
  std::int64_t most = kAll;
};

// A run in a list. Its size does not grow with the run's.
struct RunEntry {
  struct Player {
    std::string name;
    std::string program;  // In words.
    std::string limit;
    std::optional<std::string> ref;
    std::optional<std::string> commit;
    std::optional<std::string> subject;
  };

  std::int64_t run = 0;
  std::optional<std::string> name;
  std::string kind;
  std::string game;
  std::optional<std::string> owner;
  RunState state = RunState::kStopped;
  std::string created;
  std::string started;
  std::int64_t games = 0;
  std::optional<std::int64_t> planned_games;
  std::optional<double> games_per_second;
  std::optional<double> seconds_left;
  std::int64_t faults = 0;
  std::int64_t player_count = 0;
  std::vector<Player> players;  // The first few, and the last.
  std::string result;           // In a few words.
  std::optional<std::string> verdict;
  std::optional<std::string> winner;
  std::optional<std::int64_t> after;
  std::optional<std::int64_t> next_run;
};

struct RunList {
  std::vector<RunEntry> runs;  // Newest first.
  std::int64_t more = 0;       // Older ones that match too.
};

struct StoreTotals {
  std::int64_t runs = 0;
  std::int64_t games = 0;
  std::int64_t running = 0;
  double games_per_second = 0;
  std::vector<std::string> game_names;
  std::vector<std::string> owners;
};

inline constexpr std::array<std::string_view, 5> kResultFilters = {"1-0", "0-1", "1/2-1/2", "won",
                                                                   "lost"};

// An empty text matches all.
struct GameQuery {
  std::string player;
  std::string result;  // One of kResultFilters. The last two are the player's.
  std::string ending;
  bool is_fault = false;

  [[nodiscard]] bool matches_all() const {
    return player.empty() && result.empty() && ending.empty() && !is_fault;
  }
};

struct GameOfRun {
  std::int64_t run = 0;
  std::int64_t number = 0;
};

// A worker is named MACHINE:PROCESS, and so has another name each time that it starts.
inline std::string machine_of(const std::string& worker) {
  return worker.substr(0, worker.rfind(':'));
}

}  // namespace spar
