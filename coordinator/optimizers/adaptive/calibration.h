#pragma once

#include <cstdint>

#include <Eigen/Core>

namespace spar {

// Finds the scale of the parameters to within a small factor, since users' ranges differ in effect
// by a million times. The start values play against themselves with every parameter moved, by a
// quarter of its range, then an eighth, and so on. The width at which the moved side begins to lose
// gives the typical curvature. No pair waits for another's result.
class Calibration {
 public:
  static constexpr std::int64_t kPairs = 60;

  static double width(std::int64_t pair);

  Calibration(Eigen::Index parameters, Eigen::ArrayXd curvatures);

  // `lead` is that of the moved side.
  void learn(std::int64_t pair, int lead);
  [[nodiscard]] double typical_curvature() const;

 private:
  Eigen::ArrayXd curvatures_;  // The candidates.
  Eigen::ArrayXd costs_;       // In Elo under each, for a width of 1.
  Eigen::ArrayXd log_chances_;
};

}  // namespace spar
