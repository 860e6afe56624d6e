// What the simulations of statistics share.
#pragma once

#include <cmath>
#include <iostream>
#include <numbers>
#include <string>

#include "coordinator/stats/pairs.h"
#include "engine/base/random.h"

namespace spar {

inline bool happens(double chance, Random& random) {
  return std::ldexp(static_cast<double>(random.next()), -64) < chance;
}

// Pairs on lopsided openings: the first game is worth `score` + 0.2 and the second `score` - 0.2,
// and a fifth of the games are drawn. The variance of a pair is then known exactly.
struct Source {
  double score;

  static double logistic(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

  // A game has the variance s (1 - s) - draws / 4, so t = (score - 1/2) / sqrt(2 v) solves thus.
  static double normalized(double elo) {
    const double t = elo * std::numbers::ln10 / 800;
    return 0.5 + (t * std::sqrt((0.25 - 0.04 - 0.05) / (1 + (t * t))));
  }

  int draw(Random& random) const {
    int half_points = 0;
    for (const double expected : {score + 0.2, score - 0.2}) {
      half_points += happens(0.2, random) ? 1 : 2 * int{happens((expected - 0.1) / 0.8, random)};
    }
    return half_points;
  }

  Pairs draw(int count, Random& random) const {
    Pairs pairs{};
    for (int i = 0; i < count; ++i) ++pairs[draw(random)];
    return pairs;
  }
};

struct Rate {
  int hits = 0;
  int trials = 0;

  void add(bool hit) {
    hits += int{hit};
    ++trials;
  }

  // How many standard errors it lies above 5%.
  [[nodiscard]] double excess(const std::string& what) const {
    std::cout << what << ": " << hits << " of " << trials << "\n";
    return (hits - (0.05 * trials)) / std::sqrt(0.05 * 0.95 * trials);
  }
};

}  // namespace spar
