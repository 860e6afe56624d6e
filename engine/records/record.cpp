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

}  // namespace spar
