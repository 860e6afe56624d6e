#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace spar {

// The player who moves first from the standard start, and the other one. Indexes arrays.
enum Side : std::uint8_t { kFirst, kSecond };

constexpr Side other(Side side) { return side == kFirst ? kSecond : kFirst; }

constexpr std::string_view side_name(Side side) { return side == kFirst ? "first" : "second"; }

// A finished game's value is the first player's half-points, and is stored as such.
enum class Result : std::uint8_t { kSecondWins, kDraw, kFirstWins, kUnfinished };

constexpr Result win_for(Side side) {
  return side == kFirst ? Result::kFirstWins : Result::kSecondWins;
}

// 2 for a win, 1 for a draw and 0 for a loss. The game must be finished.
constexpr int half_points(Result result, Side side) {
  return side == kFirst ? static_cast<int>(result) : 2 - static_cast<int>(result);
}

// From 0 to 4, for the player who is first in `game` and second in `swapped`.
constexpr int pair_points(Result game, Result swapped) {
  return half_points(game, kFirst) + half_points(swapped, kSecond);
}

// 1 for a win, 0 for a draw and -1 for a loss.
constexpr int sign_for(Result result, Side side) { return half_points(result, side) - 1; }

constexpr std::string_view result_text(Result result) {
  switch (result) {
    case Result::kFirstWins:
      return "1-0";
    case Result::kSecondWins:
      return "0-1";
    case Result::kDraw:
      return "1/2-1/2";
    case Result::kUnfinished:
      break;
  }
  return "*";
}

constexpr std::optional<Result> parse_result(std::string_view text) {
  if (text == "1-0") return Result::kFirstWins;
  if (text == "0-1") return Result::kSecondWins;
  if (text == "1/2-1/2" || text == "1/2" || text == "½-½") return Result::kDraw;
  if (text == "*") return Result::kUnfinished;
  return std::nullopt;
}

// Whether a game is over, and why.
struct Ending {
  Result result = Result::kUnfinished;
  std::string_view cause;  // A literal, such as "connection".

  [[nodiscard]] constexpr bool over() const { return result != Result::kUnfinished; }
};

// The causes that belong to no one game.
inline constexpr std::string_view kByRepetition = "repetition";
inline constexpr std::string_view kByMaxPlies = "max_plies";
inline constexpr std::string_view kByResignation = "resignation";
inline constexpr std::string_view kByAgreement = "agreed_draw";
inline constexpr std::string_view kByTablebase = "tablebase";
inline constexpr std::string_view kByRecord = "record";  // As a file of games has it.
inline constexpr std::string_view kByRules = "rules";    // Of an external game.

// The faults, which lose the game for the player who commits them.
inline constexpr std::string_view kByTime = "time";
inline constexpr std::string_view kByCrash = "crash";
inline constexpr std::string_view kByHang = "hang";
inline constexpr std::string_view kByIllegalMove = "illegal_move";

constexpr bool is_fault(std::string_view cause) {
  return cause == kByTime || cause == kByCrash || cause == kByHang || cause == kByIllegalMove;
}

}  // namespace spar
