#pragma once

#include <string>
#include <string_view>

#include "engine/rules/game.h"
#include "engine/search/score.h"

namespace spar {

// What an engine's `info` lines have said of its best move.
struct Info {
  int score = kNoScore;
  int depth = 0;

  // Takes the words after `info`. A bound, or a line other than the best, changes nothing.
  // A score that is not a number clears the earlier one, which is out of date.
  void read(std::string_view words);
};

std::string info_line(const SearchResult& choice, std::string_view move, Duration elapsed);

}  // namespace spar
