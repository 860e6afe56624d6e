#include "coordinator/stats/homogeneity.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace spar {
namespace {

// For one to four degrees of freedom.
double chi_squared_tail(double x, int freedom) {
  const double half = x / 2;
  if (freedom % 2 == 0) return std::exp(-half) * (freedom == 4 ? 1 + half : 1);
  return std::erfc(std::sqrt(half)) +
         (freedom == 3 ? 2 * std::sqrt(half / std::numbers::pi) * std::exp(-half) : 0);
}

double deviate_with_tail(double tail) {
  double low = 0;
  double high = 38;  // Beyond this a tail is less than any double.
  while (high - low > 1e-6) {
    const double middle = (low + high) / 2;
    (std::erfc(middle / std::numbers::sqrt2) / 2 > tail ? low : high) = middle;
  }
  return low;
}

double log_likelihood(Rate rate) {
  const auto term = [&](std::int64_t count) {
    const auto n = static_cast<double>(count);
    return count == 0 ? 0 : n * std::log(n / static_cast<double>(rate.trials));
  };
  return term(rate.events) + term(rate.trials - rate.events);
}

}  // namespace

double residual(const Pairs& own, const Pairs& all) {
  const double share = std::accumulate(own.begin(), own.end(), 0.0) /
                       std::max(std::accumulate(all.begin(), all.end(), 0.0), 1.0);
  const auto fullest = static_cast<std::size_t>(std::ranges::max_element(all) - all.begin());
  std::array<double, 5> seen{};
  std::array<double, 5> expected{};
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double count = share * static_cast<double>(all[i]);
    seen[count > 5 ? i : fullest] += static_cast<double>(own[i]);
    expected[count > 5 ? i : fullest] += count;
  }
  double chi_squared = 0;
  int freedom = -1;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (expected[i] == 0) continue;
    chi_squared += (seen[i] - expected[i]) * (seen[i] - expected[i]) / expected[i];
    ++freedom;
  }
  if (freedom < 1 || share >= 1) return 0;
  return deviate_with_tail(chi_squared_tail(chi_squared / (1 - share), freedom));
}

double excess(Rate own, Rate others) {
  if (own.events * others.trials <= others.events * own.trials) return 0;
  const Rate both{.events = own.events + others.events, .trials = own.trials + others.trials};
  return std::sqrt(
      std::max(2 * (log_likelihood(own) + log_likelihood(others) - log_likelihood(both)), 0.0));
}

}  // namespace spar
