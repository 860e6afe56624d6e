#pragma once

#include <cmath>
#include <span>
#include <string_view>
#include <vector>

namespace spar {

// An evaluation is the sum of weight times term, from the side of the player to move.
// Weights are held in the order of GameInfo::weights.
using Weights = std::vector<int>;

inline constexpr int kMaxWeight = 30'000;

// An evaluation of this much stands for odds of winning of e to 1.
inline constexpr int kScorePerLogit = 400;

inline double winning_chance(double score) { return 1 / (1 + std::exp(-score / kScorePerLogit)); }

struct WeightInfo {
  std::string_view name;
  std::string_view meaning;
  int plain = 0;  // Its value in the obvious hand-set evaluation.
};

struct NamedWeight {
  std::string_view name;
  int value = 0;
};

// A game defines its terms once, by calling add(weight, term). `add` is one of these two.

// For play: adds up the evaluation.
struct WeightedSum {
  std::span<const int> weights;
  int total = 0;

  void operator()(int weight, int term) { total += weights[weight] * term; }
};

// For fitting: adds up the term of each weight. A fraction must be a binary one, so that sums are
// exact.
struct TermCounts {
  std::span<double> terms;

  void operator()(int weight, double term) const { terms[weight] += term; }
};

}  // namespace spar
