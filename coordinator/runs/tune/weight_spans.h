#pragma once

#include <vector>

#include "engine/rules/game.h"

namespace spar {

// For each weight, how far either way a tune should look if it is given no range: so far that the
// evaluation of a typical position of random play moves by odds of e to 1.
std::vector<int> weight_spans(const Game& game);

}  // namespace spar
