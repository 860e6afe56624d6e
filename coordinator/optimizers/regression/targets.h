#pragma once

#include <span>
#include <vector>

namespace spar {

inline constexpr double kUsualLambda = 0.8;

// For each turn of `scores`, the chance of winning that its mover really had. The result alone is
// unbiased but noisy, and the search's score the reverse. So this averages the scores of that turn
// and the later ones, and at last the result, with geometrically falling weights: the lambda-return
// of temporal-difference learning. `result` is the share of the first of those turns' movers, and
// a score of `scale` stands for odds of e to 1.
std::vector<double> lambda_returns(std::span<const int> scores, double result, double scale,
                                   double lambda);

}  // namespace spar
