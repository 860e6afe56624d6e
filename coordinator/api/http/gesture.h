#pragma once

#include <string_view>
#include <vector>

namespace spar {

// What the page needs to animate a move, or to let a person enter it.
struct Gesture {
  std::vector<int> path;  // One square for a new piece, and none for a pass.
  int lifted = 0;         // The pieces taken from the top of the first; 0 for all.
  char becomes = 0;       // The letter of the piece that is chosen in a promotion.
};

// Every game's move_text names its squares in order, with any "(N)" after the first, and any letter
// of a promotion after the last.
Gesture gesture_of(std::string_view move);

}  // namespace spar
