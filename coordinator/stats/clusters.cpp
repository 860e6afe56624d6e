#include "coordinator/stats/clusters.h"

#include <algorithm>
#include <cmath>

namespace spar {
namespace {

// One time in twenty, a sample's variance is less than this share of the true one. It is Wilson and
// Hilferty's approximation of the chi-squared quantile.
double least_variance_share(double freedom) {
  constexpr double kZ = 1.6448536269514722;
  const double variance = 2 / (9 * freedom);
  const double root = 1 - variance - (kZ * std::sqrt(variance));
  return root * root * root;
}

}  // namespace

void Clusters::add(std::uint64_t opening, int points) {
  Cluster& cluster = clusters_[opening];
  count(cluster, -1);
  ++cluster.pairs;
  cluster.points += points;
  count(cluster, 1);
  ++pairs_;
  points_ += points;
  squares_ += points * points;
}

void Clusters::count(Cluster cluster, double sign) {
  pairs_by_pairs_ += sign * cluster.pairs * cluster.pairs;
  pairs_by_points_ += sign * cluster.pairs * cluster.points;
  points_by_points_ += sign * cluster.points * cluster.points;
}

double Clusters::design_effect() const {
  if (pairs_by_pairs_ == pairs_) return 1;
  const double most = pairs_by_pairs_ / pairs_;
  const double clusters = pairs_ / most;  // Those of unequal size count as fewer.
  const double mean = points_ / pairs_;
  const double of_pairs = squares_ - (mean * points_);
  // A few openings that happen to agree say nothing about the others.
  constexpr double kFewestToCompare = 10;
  if (clusters < kFewestToCompare || of_pairs <= 0) return most;

  const double of_clusters =
      (points_by_points_ - (2 * mean * pairs_by_points_) + (mean * mean * pairs_by_pairs_)) *
      clusters / (clusters - 1);
  return std::clamp(of_clusters / least_variance_share(clusters - 1) / of_pairs, 1.0, most);
}

}  // namespace spar
