#pragma once

#include "coordinator/runs/openings/line_values.h"

namespace spar {

// Sets each node's value if both sides choose their best moves within the tree, with faces weighted
// by their chances. It does nothing while any node lacks an estimate.
//
// The best of thirty noisy scores is mostly the luckiest. So each score is first moved toward its
// parent's, by the share of noise in the differences at its ply (empirical Bayes). With many games
// that share vanishes, and this is plain minimax.
void add_best_play(const OpeningTree& tree, LineValues& values);

}  // namespace spar
