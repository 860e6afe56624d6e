#include "engine/records/record.h"

#include <fmt/core.h>

#include "engine/game/game_info.h"

namespace spar {

void Record::add_turn(std::string text, const Location& at) {
  constexpr std::size_t kLongestTurn = 200;
  if (text.size() > kLongestTurn) throw InputError(at, quote(text) + " is not a move");
  if (turns.size() >= kMostPlies) {
    throw InputError(at, fmt::format("a game has more than {} plies", kMostPlies));
  }
  turns.push_back({.text = std::move(text), .line = at.line});
}

void Record::set_result(Result given) {
  if (given == Result::kUnfinished) return;
  if (result != Result::kUnfinished && result != given) {
    throw InputError(fmt::format("the game's result is given as both {} and {}",
                                 result_text(result), result_text(given)));
  }
  result = given;
}

Result read_result_text(std::string_view text) {
  const auto result = parse_result(text);
  if (!result) throw InputError("a result is 1-0, 0-1, 1/2-1/2 or *, not " + quote(text));
  return *result;
}

}  // namespace spar
