// What pairs are worth as evidence when some share an opening. See docs/statistics.md.
#pragma once

#include <cstdint>
#include <unordered_map>

namespace spar {

// Pairs, grouped by their openings.
class Clusters {
 public:
  // `points` are a pair's half-points, from 0 to 4.
  void add(std::uint64_t opening, int points);

  [[nodiscard]] std::int64_t openings() const { return std::ssize(clusters_); }

  // The design effect of cluster sampling: how many of these pairs are worth one independent pair.
  // It is 1 if no opening repeats, and at most the mean size of a pair's cluster.
  [[nodiscard]] double design_effect() const;

 private:
  struct Cluster {
    std::uint32_t pairs = 0;
    std::uint32_t points = 0;
  };

  void count(Cluster cluster, double sign);

  std::unordered_map<std::uint64_t, Cluster> clusters_;
  // Sums over pairs.
  double pairs_ = 0;
  double points_ = 0;
  double squares_ = 0;
  // Sums over clusters, of the products of their totals.
  double pairs_by_pairs_ = 0;
  double pairs_by_points_ = 0;
  double points_by_points_ = 0;
};

}  // namespace spar
