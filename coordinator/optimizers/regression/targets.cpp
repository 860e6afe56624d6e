#include "coordinator/optimizers/regression/targets.h"

#include <cmath>

#include "engine/search/score.h"

namespace spar {

std::vector<double> lambda_returns(std::span<const int> scores, double result, double scale,
                                   double lambda) {
  std::vector<double> targets(scores.size());
  double later = result;
  for (std::size_t turn = targets.size(); turn-- > 0;) {
    const auto for_mover = [&](double chance) { return turn % 2 == 0 ? chance : 1 - chance; };
    if (scores[turn] != kNoScore) {
      const double seen = 1 / (1 + std::exp(-scores[turn] / scale));
      later = (lambda * later) + ((1 - lambda) * for_mover(seen));
    }
    targets[turn] = for_mover(later);
  }
  return targets;
}

}  // namespace spar
