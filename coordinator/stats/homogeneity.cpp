#include "coordinator/stats/homogeneity.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <unsupported/Eigen/SpecialFunctions>

namespace spar {
namespace {

// The normal deviate with the same upper tail probability as a chi-squared statistic.
double deviate_of(double chi_squared, int freedom) {
  constexpr double kLargestDeviate = 38;  // Beyond this a tail is less than any double.
  const double tail = Eigen::numext::igammac(freedom / 2.0, chi_squared / 2);
  return std::clamp(-Eigen::numext::ndtri(tail), 0.0, kLargestDeviate);
}

double log_likelihood(EventRate rate) {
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
  return deviate_of(chi_squared / (1 - share), freedom);
}

double excess(EventRate own, EventRate others) {
  if (own.events * others.trials <= others.events * own.trials) return 0;
  const EventRate both{.events = own.events + others.events, .trials = own.trials + others.trials};
  return std::sqrt(
      std::max(2 * (log_likelihood(own) + log_likelihood(others) - log_likelihood(both)), 0.0));
}

}  // namespace spar
