#include "coordinator/api/http/gesture.h"

#include "engine/base/words.h"
#include "engine/rules/squares.h"

namespace spar {

Gesture gesture_of(std::string_view move) {
  Gesture gesture;
  while (!move.empty()) {
    if (const auto square = parse_square(move.substr(0, 2))) {
      gesture.path.push_back(*square);
      move.remove_prefix(2);
      continue;
    }
    if (is_digit(move[0])) {
      gesture.lifted = (10 * gesture.lifted) + (move[0] - '0');
    } else if (move.size() == 1 && !gesture.path.empty()) {
      gesture.becomes = move[0];
    }
    move.remove_prefix(1);
  }
  return gesture;
}

}  // namespace spar
