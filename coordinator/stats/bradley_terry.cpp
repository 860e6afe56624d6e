#include "coordinator/stats/bradley_terry.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <Eigen/SparseCholesky>

// NOLINTBEGIN(clang-analyzer-security.ArrayBound): it takes Eigen's sizes to be negative.
namespace spar {
namespace {

using Eigen::VectorXd;

// Newton's method on the ratings, in logits. Most players have met few others, so it is sparse.
class BradleyTerry {
 public:
  // Only differences matter, so at least one player must be held.
  BradleyTerry(const Anchors& held, std::span<const Meeting> meetings)
      : meetings_(meetings), ratings_(std::ssize(held)), is_free_(std::ssize(held)) {
    const double start = std::ranges::max(held).value_or(0);
    for (int player = 0; player < ratings_.size(); ++player) {
      ratings_[player] = held[player].value_or(start) / kEloPerLogit;
      is_free_[player] = held[player] ? 0 : 1;
    }
    constexpr int kMostSteps = 500;
    for (int steps = 0; steps < kMostSteps && step() > 1e-10; ++steps) {
    }
  }

  [[nodiscard]] const VectorXd& ratings() const { return ratings_; }

  // Of the sum of the ratings, each times its weight.
  [[nodiscard]] double variance_of(const VectorXd& weights) const {
    const VectorXd influence = solve(weights);
    double variance = 0;
    for (std::size_t i = 0; i < meetings_.size(); ++i)
      variance += spreads_[i] * std::pow(lead_in(influence, meetings_[i]), 2);
    return variance;
  }

 private:
  static double lead_in(const VectorXd& values, const Meeting& meeting) {
    return values[meeting.a] - values[meeting.b];
  }

  [[nodiscard]] VectorXd solve(const VectorXd& pull) const {
    return curvature_.solve(VectorXd(pull.cwiseProduct(is_free_)));
  }

  // Returns the largest change that it wanted of a meeting's lead.
  double step() {
    VectorXd gradient = VectorXd::Zero(ratings_.size());
    std::vector<std::map<int, double>> lower(ratings_.size());  // By column and row.
    spreads_.clear();
    for (const Meeting& meeting : meetings_) {
      const auto& [a, b, evidence] = meeting;
      const double expected = 1 / (1 + std::exp(-lead_in(ratings_, meeting)));
      const double surprise = evidence.score - expected;
      gradient[a] += evidence.pairs * surprise;
      gradient[b] -= evidence.pairs * surprise;
      spreads_.push_back(evidence.pairs * (evidence.variance + (surprise * surprise)));
      const double link = evidence.pairs * std::max(expected * (1 - expected), 1e-9);
      lower[a][a] += link;
      lower[b][b] += link;
      lower[std::min(a, b)][std::max(a, b)] -= link * is_free_[a] * is_free_[b];
    }
    factorise(lower);

    const VectorXd change = solve(gradient);
    double size = 0;
    for (const Meeting& meeting : meetings_)
      size = std::max(size, std::abs(lead_in(change, meeting)));
    // Over half a logit, the curvature changes too much for a Newton step to be trusted.
    ratings_ += change / std::max(1.0, 2 * size);
    return size;
  }

  void factorise(const std::vector<std::map<int, double>>& lower) {
    Eigen::SparseMatrix<double> matrix(ratings_.size(), ratings_.size());
    for (int column = 0; column < matrix.cols(); ++column) {
      matrix.startVec(column);
      for (const auto& [row, value] : lower[column]) matrix.insertBack(row, column) = value;
    }
    matrix.finalize();
    curvature_.compute(matrix);
  }

  std::span<const Meeting> meetings_;
  VectorXd ratings_;
  VectorXd is_free_;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> curvature_;
  std::vector<double> spreads_;  // The observed variance of each meeting's part of the gradient.
};

}  // namespace

std::vector<Rating> fit_bradley_terry(const Anchors& anchors, std::span<const Meeting> meetings) {
  if (meetings.empty()) return {{.elo = anchors.at(0).value_or(0)}};
  const bool is_anchored = std::ranges::max(anchors).has_value();
  Anchors held = anchors;
  if (!is_anchored) held[0] = 0;
  const BradleyTerry fit(held, meetings);

  // Where all of a player's pairs ended alike or had one opening, there is no spread to go by.
  std::vector<bool> shows_spread(anchors.size());
  for (const auto& [a, b, evidence] : meetings) {
    if (evidence.has_interval()) shows_spread[a] = shows_spread[b] = true;
  }
  const Eigen::Index players = std::ssize(anchors);
  const double share_of_mean = is_anchored ? 0 : 1 / static_cast<double>(players);
  std::vector<Rating> ratings(players);
  for (int player = 0; player < players; ++player) {
    VectorXd weights = VectorXd::Constant(players, -share_of_mean);
    weights[player] += 1;
    ratings[player].elo = anchors[player].value_or(kEloPerLogit * weights.dot(fit.ratings()));
    if (shows_spread[player])
      ratings[player].elo95 = kZ95 * kEloPerLogit * std::sqrt(fit.variance_of(weights));
  }
  return ratings;
}

}  // namespace spar
// NOLINTEND(clang-analyzer-security.ArrayBound)
