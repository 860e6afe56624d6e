#include "engine/records/record.h"

#include <fmt/core.h>

#include "engine/rules/game_info.h"

namespace spar {

BadRecord::BadRecord(Flaw flaw)
    : InputError(flaw.where, flaw.cause), flaw_(std::make_shared<Flaw>(std::move(flaw))) {}

void Record::reject(const Location& at, std::string cause) {
  if (!flaw) flaw = {.where = at, .cause = std::move(cause)};
}

void Record::add_turn(std::string text, const Location& at) {
  constexpr std::size_t kLongestTurn = 200;
  if (text.size() > kLongestTurn) {
    reject(at, quote(text) + " is not a move");
  } else if (turns.size() < kMostPlies) {
    turns.push_back({.text = std::move(text), .line = at.line});
  } else if (!flaw) {
    reject(at, fmt::format("a game has more than {} plies", kMostPlies));
  }
}

void Record::set_result(std::string_view text, const Location& at) {
  const auto given = parse_result(text);
  if (!given) {
    reject(at, "a result is 1-0, 0-1, 1/2-1/2 or *, not " + quote(text));
  } else if (result == Result::kUnfinished) {
    result = *given;
  } else if (given != Result::kUnfinished && given != result) {
    reject(at, fmt::format("the game's result is given as both {} and {}", result_text(result),
                           result_text(*given)));
  }
}

}  // namespace spar
