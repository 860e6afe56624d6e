// The generalized sequential probability ratio test on pairs, as Fishtest runs it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "coordinator/stats/pairs.h"

namespace spar {

enum class EloModel : std::uint8_t { kNormalized, kLogistic };
inline constexpr std::array<std::string_view, 2> kEloModels = {"normalized", "logistic"};

enum class Verdict : std::uint8_t { kUndecided, kH0, kH1 };
inline constexpr std::array<std::string_view, 3> kVerdicts = {"undecided", "H0", "H1"};

// Tests "the difference is elo0" (H0) against "it is elo1" (H1).
struct Sprt {
  // Beyond about 230, no distribution of pairs meets a normalized bound in the first iteration.
  static constexpr double kWidestBound = 200;
  static constexpr double kLeastError = 1e-6;
  static constexpr double kMostError = 0.4;

  double elo0 = 0;
  double elo1 = 0;
  EloModel model = EloModel::kNormalized;
  double alpha = 0.05;  // The chance of accepting H1 when H0 is true.
  double beta = 0.05;   // And the reverse.

  [[nodiscard]] double lower() const;
  [[nodiscard]] double upper() const;
  [[nodiscard]] Verdict verdict(double llr) const;
};

// The log-likelihood ratio of H1 to H0.
double llr(const Pairs& pairs, const Sprt& sprt);

}  // namespace spar
