// The generalized sequential probability ratio test on pairs, as Fishtest runs it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "coordinator/stats/pairs.h"

namespace spar {

enum class EloModel : std::uint8_t { kNormalized, kLogistic };
inline constexpr std::array<std::string_view, 2> kEloModels = {"normalized", "logistic"};

enum class Verdict : std::uint8_t { kUndecided, kH0, kH1 };
constexpr std::string_view name_of(Verdict verdict) {
  return std::array{"undecided", "H0", "H1"}.at(static_cast<std::size_t>(verdict));
}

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
  // The mean score that a bound stands for, if a pair's score has that variance.
  [[nodiscard]] double score_at(double elo, double variance) const;
};

// The log-likelihood ratio of H1 to H0.
double llr(const Pairs& pairs, const Sprt& sprt, double design_effect = 1);

struct SprtState {
  Sprt test;
  double llr = 0;
  std::optional<bool> out_of_openings;  // Only a match can say.

  [[nodiscard]] Verdict verdict() const { return test.verdict(llr); }
};

}  // namespace spar
