#pragma once

#include <cstdint>

#include <Eigen/Core>

namespace spar {

// Finds how much a range matters, to within a few times, out of the million that users' ranges
// span. The start plays itself with every parameter moved by a rung's width, and the rung at which
// that begins to lose tells the typical curvature. No pair waits for another's result.
class Ladder {
 public:
  static constexpr std::int64_t kPairs = 60;

  static double width(std::int64_t pair);

  Ladder(Eigen::Index parameters, Eigen::ArrayXd curvatures);

  // `lead` is that of the moved side.
  void learn(std::int64_t pair, int lead);
  [[nodiscard]] double typical_curvature() const;

 private:
  Eigen::ArrayXd curvatures_;  // The candidates.
  Eigen::ArrayXd costs_;       // In Elo under each, for a width of 1.
  Eigen::ArrayXd log_chances_;
};

}  // namespace spar
