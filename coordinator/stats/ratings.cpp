#include "coordinator/stats/ratings.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace spar {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

std::vector<int> largest_rateable_group(int players, std::span<const Meeting> meetings) {
  using Relation = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;
  Relation took_points = Relation::Constant(players, players, false);
  for (const auto& [a, b, pairs] : meetings) {
    took_points(a, b) = pairs.front() < total(pairs);
    took_points(b, a) = pairs.back() < total(pairs);
  }
  for (int via = 0; via < players; ++via) {
    for (int to = 0; to < players; ++to) {
      if (took_points(via, to)) took_points.col(to) = took_points.col(to) || took_points.col(via);
    }
  }
  std::vector<int> largest;
  for (int player = 0; player < players; ++player) {
    std::vector<int> group;
    for (int peer = 0; peer < players; ++peer) {
      if (took_points(player, peer) && took_points(peer, player)) group.push_back(peer);
    }
    if (group.size() > largest.size()) largest = group;
  }
  return largest;
}

// Those within `group`, with its members numbered from 0.
std::vector<Meeting> meetings_within(const std::vector<int>& group,
                                     std::span<const Meeting> meetings) {
  const auto place = [&](int player) {
    return static_cast<int>(std::ranges::find(group, player) - group.begin());
  };
  std::vector<Meeting> within;
  for (const auto& [a, b, pairs] : meetings) {
    if (std::max(place(a), place(b)) == std::ssize(group) || total(pairs) == 0) continue;
    within.push_back({.a = place(a), .b = place(b), .pairs = pairs});
  }
  return within;
}

// Of the log-likelihood, at some ratings in logits.
struct Derivatives {
  VectorXd gradient;
  MatrixXd curvature;
  MatrixXd spread;  // The observed variance of the gradient.
};

Derivatives derivatives_at(const VectorXd& ratings, std::span<const Meeting> meetings) {
  const Eigen::Index size = ratings.size();
  // Only differences matter. Starting the curvature from all ones pins the mean to zero.
  Derivatives at{VectorXd::Zero(size), MatrixXd::Ones(size, size), MatrixXd::Zero(size, size)};
  for (const Meeting& meeting : meetings) {
    const auto add_link = [&](MatrixXd& matrix, double strength) {
      matrix(meeting.a, meeting.a) += strength;
      matrix(meeting.b, meeting.b) += strength;
      matrix(meeting.a, meeting.b) -= strength;
      matrix(meeting.b, meeting.a) -= strength;
    };
    const auto count = static_cast<double>(total(meeting.pairs));
    const double expected = 1 / (1 + std::exp(ratings[meeting.b] - ratings[meeting.a]));
    const double surprise = count * (mean_score(meeting.pairs) - expected);
    at.gradient[meeting.a] += surprise;
    at.gradient[meeting.b] -= surprise;
    add_link(at.curvature, count * expected * (1 - expected));
    add_link(at.spread, count * spread_about(meeting.pairs, expected));
  }
  return at;
}

VectorXd fit(Eigen::Index players, std::span<const Meeting> meetings) {
  constexpr int kMostSteps = 500;
  VectorXd ratings = VectorXd::Zero(players);
  for (int step = 0; step < kMostSteps; ++step) {
    const Derivatives at = derivatives_at(ratings, meetings);
    const VectorXd change = at.curvature.ldlt().solve(at.gradient);
    const double size = change.lpNorm<Eigen::Infinity>();
    // Over half a logit, the curvature changes too much for a Newton step to be trusted.
    ratings += change / std::max(1.0, 2 * size);
    if (size < 1e-10) break;
  }
  return ratings;
}

}  // namespace

std::vector<Rating> rate(int players, std::span<const Meeting> meetings) {
  std::vector<Rating> rated(players);
  const std::vector<int> group = largest_rateable_group(players, meetings);
  if (group.empty()) return rated;
  const std::vector<Meeting> within = meetings_within(group, meetings);

  const VectorXd ratings = fit(std::ssize(group), within);
  const Derivatives at = derivatives_at(ratings, within);
  const auto solver = at.curvature.ldlt();
  const MatrixXd covariance = solver.solve(MatrixXd(solver.solve(at.spread).transpose()));
  // Where all of a meeting's pairs ended alike, there is no spread to go by.
  const auto shows_spread = [](const Meeting& meeting) {
    return std::ranges::max(meeting.pairs) < total(meeting.pairs);
  };
  for (int member = 0; member < std::ssize(group); ++member) {
    Rating& rating = rated[group[member]];
    rating.elo = kEloPerLogit * ratings[member];
    if (std::ranges::any_of(within, [&](const Meeting& meeting) {
          return (meeting.a == member || meeting.b == member) && shows_spread(meeting);
        })) {
      rating.elo95 = kZ95 * kEloPerLogit * std::sqrt(covariance(member, member));
    }
  }
  return rated;
}

}  // namespace spar
