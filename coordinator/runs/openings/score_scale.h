#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace spar {

// Turns an engine's scores into expected results, whatever its units. Of a ladder of scales, it
// uses the one that has predicted the games so far best. Its curve needs no exp(), whose last bit
// differs between machines.
class ScoreScale {
 public:
  [[nodiscard]] double expected(double score) const { return curve(score, chosen_); }

  void add(double score, double points) {
    for (std::size_t rung = 0; rung < errors_.size(); ++rung)
      errors_[rung] += (points - curve(score, rung)) * (points - curve(score, rung));
  }

  void refit() { chosen_ = std::ranges::min_element(errors_) - errors_.begin(); }

 private:
  static constexpr std::size_t kRungs = 32;
  static constexpr std::size_t kUsualRung = 16;

  // From 2 to about 100,000, with 512 as the usual one.
  static double curve(double score, std::size_t rung) {
    const double x = score / std::ldexp(rung % 2 == 0 ? 2 : 2.83, static_cast<int>(rung / 2));
    return 0.5 + (x / std::sqrt(1 + (x * x)) / 2);
  }

  // The first few games must not lead it far astray.
  static constexpr std::array<double, kRungs> head_start() {
    std::array<double, kRungs> errors{};
    for (std::size_t rung = 0; rung < kRungs; ++rung)
      errors[rung] =
          0.2 * static_cast<double>(std::max(rung, kUsualRung) - std::min(rung, kUsualRung));
    return errors;
  }

  std::array<double, kRungs> errors_ = head_start();
  std::size_t chosen_ = kUsualRung;
};

}  // namespace spar
