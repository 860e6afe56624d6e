// Games before and after they are played.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/model/config.h"

namespace spar {

using WorkerId = std::uint64_t;

// The games of a run numbered from `first` up to, but not including, `end`.
struct Range {
  std::int64_t first = 0;
  std::int64_t end = 0;

  [[nodiscard]] std::int64_t size() const { return end - first; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range kAllGames{.first = 0, .end = std::numeric_limits<std::int64_t>::max()};

struct Fixture {
  SharedPlayer first;
  SharedPlayer second;
  Opening opening;
};

struct PlayedGame {
  std::int64_t number = 0;
  std::string first;  // The players' names.
  std::string second;
  std::string position;  // Empty for the start.
  std::string moves;     // Every turn, with single spaces between.
  int opening_plies = 0;
  std::vector<int> scores;  // The mover's, for each turn after the opening.
  Result result = Result::kUnfinished;
  std::string ending;
  std::vector<int> depths;        // For each score; or empty.
  std::vector<int> milliseconds;  // The same.
  std::string fault;              // If a player lost by one: how, and its engine's last lines.
  double clock_scale = 1;         // By how much the times of its limits were stretched.
  int luck = 0;                   // The first player's, as LuckJudge gives it.

  [[nodiscard]] std::int64_t plies() const { return opening_plies + std::ssize(scores); }
  // Of a game that was not drawn.
  [[nodiscard]] const std::string& loser() const {
    return result == Result::kFirstWins ? second : first;
  }

  bool operator==(const PlayedGame&) const = default;
};

// Nothing unless `moves` is words of printable ASCII with single spaces between them.
std::optional<std::int64_t> count_turns(std::string_view moves);

// Shows `visit` the board before each turn that a player chose, the move, and its score's index.
// Throws std::runtime_error if the game breaks the rules.
void replay_chosen_turns(const Game& game, const PlayedGame& played,
                         const std::function<void(const Board&, int, std::size_t)>& visit);

}  // namespace spar
