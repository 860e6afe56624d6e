#include "tests/support/bowl.h"

#include <cmath>
#include <numbers>

namespace spar {

Bowl::Bowl(int size, BowlShape shape, std::uint64_t seed)
    : draws_(shape.draws), seed_(seed), optimum_(size), matters_(size), skew_(size), depth_(size) {
  Random random(derive(seed, "bowl"));
  const double range = shape.too_wide ? 10 : 1;
  for (int i = 0; i < size; ++i) {
    depth_[i] = std::pow(30, random.fraction());
    skew_[i] = random.below(2) == 0 ? 1.8 : -1.8;
    matters_[i] = shape.idle && i % 4 == 1 ? 0 : 1;
    optimum_[i] = 0.4 * (random.fraction() - 0.5);
    const double offset = 0.4 * (random.fraction() - 0.5);
    const double room = random.fraction() / 20;
    double min = -range / 2;
    if (shape.near_bound && i % 2 == 0) min = optimum_[i] + (offset > 0 ? -room : room - range);
    parameters_.push_back(
        {.is_integer = false, .start = optimum_[i] + offset, .min = min, .max = min + range});
  }
  // A butterfly of plane rotations mixes every parameter into every axis, in n log n steps.
  for (int stride = 1; shape.correlated && stride < size; stride *= 2) {
    for (int a = 0; a + stride < size; ++a) {
      if ((a & stride) != 0) continue;
      const double angle = 2 * std::numbers::pi * random.fraction();
      turns_.push_back({.a = a, .b = a + stride, .cos = std::cos(angle), .sin = std::sin(angle)});
    }
  }
  depth_ *= 50 / elo_lost(Box(parameters_).start);
}

double Bowl::elo_lost(const Values& values) const {
  Values z = (values - optimum_) * matters_;
  for (const auto& [a, b, cos, sin] : turns_) {
    const double turned = (cos * z[a]) + (sin * z[b]);
    z[b] = (cos * z[b]) - (sin * z[a]);
    z[a] = turned;
  }
  z *= skew_;
  return (depth_ * (z.exp() - 1 - z)).sum();
}

double Bowl::tune(BlackBoxMethod& method, std::int64_t pairs) const {
  Random random(derive(seed_, "games"));
  for (std::int64_t pair = 0; pair < pairs; ++pair) {
    const Probe probe = method.probe(pair);
    const double score =
        1 / (1 + std::pow(10, (elo_lost(probe.plus) - elo_lost(probe.minus)) / 400));
    // With draws, each half-point of a game is won on its own.
    const int throws = draws_ ? 4 : 2;
    int half_points = 0;
    for (int i = 0; i < throws; ++i) half_points += random.fraction() < score ? 4 / throws : 0;
    method.learn(half_points - 2);
  }
  return elo_lost(method.best());
}

}  // namespace spar
