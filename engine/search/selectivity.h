// Forward pruning, reductions and extensions. Each can miss the best move, and gains strength on
// average.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/rules/search_constants.h"
#include "engine/search/move_order.h"
#include "engine/search/score.h"

namespace spar {

// The plies by which a forced turn with so many moves is searched deeper.
inline int forced_extension(const SearchConstants& constants, int moves, int ply, int depth) {
  return moves <= constants[kForcedExtension] && ply + depth < kMaxDepth ? 1 : 0;
}

class Selectivity {
 public:
  explicit Selectivity(const SearchConstants& constants) : constants_(constants) {}

  // Reverse futility pruning: an evaluation this far above beta is taken for a cut-off.
  [[nodiscard]] bool reverse_futility_prunes(int lead, int depth) const {
    return depth <= kDeepestMargin && lead >= constants_[kReverseFutilityMargin] * depth;
  }

  // Futility pruning and late move pruning, when the evaluation is `lag` below alpha.
  [[nodiscard]] int moves_to_try(int lag, int depth) const {
    const int sure = constants_[kSureMoves];
    if (depth <= kDeepestMargin && lag >= constants_[kFutilityMargin] * depth) return sure;
    return sure + (constants_[kLateMoves] * (6 + (depth * depth)) / 6);
  }

  // Outside this range, an evaluation that is wrong by the lazy margin is pruned all the same.
  [[nodiscard]] ScoreRange scores_that_matter(int alpha, int beta, int depth) const {
    const int plies = std::max(depth, 0);
    return {.least = alpha - constants_[kLazyMargin] - (constants_[kFutilityMargin] * plies),
            .bound = beta + constants_[kLazyMargin] + (constants_[kReverseFutilityMargin] * plies)};
  }

  // Late move reduction, in plies, of a move that comes after `tried` others.
  [[nodiscard]] int reduction(int depth, int tried, int merit, bool is_cut_node) const {
    if (tried < 2) return 0;
    const int parts = (constants_[kReduction] * log_of(depth) * log_of(tried + 1) / 256) -
                      (constants_[kReductionMerit] * merit / kMaxHistory) +
                      (is_cut_node ? constants_[kReductionAtCut] : 0);
    return std::clamp(parts / 64, 0, depth - 1);
  }

 private:
  static constexpr int kDeepestMargin = 6;

  // 16 ln(n), as the sum of 1 / (k + 1/2) for k from 1 to n - 1.
  static constexpr auto kLogarithms = [] {
    std::array<std::uint8_t, 64> logarithms{};
    for (int n = 2, sum = 0; n < std::ssize(logarithms); ++n) {
      sum += 32 * 1024 / ((2 * n) - 1);
      logarithms[n] = static_cast<std::uint8_t>((sum + 768) / 1024);
    }
    return logarithms;
  }();

  static int log_of(int n) { return kLogarithms[std::min(n, 63)]; }

  SearchConstants constants_;
};

}  // namespace spar
