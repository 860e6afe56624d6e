#include "coordinator/stats/ratings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace spar {
namespace {

using Graph = std::vector<std::vector<int>>;

std::vector<bool> reached_from(int start, const Graph& graph) {
  std::vector<bool> reached(graph.size());
  reached[start] = true;
  for (std::vector<int> open = {start}; !open.empty();) {
    const int from = open.back();
    open.pop_back();
    for (const int to : graph[from]) {
      if (!reached[to]) open.push_back(to);
      reached[to] = true;
    }
  }
  return reached;
}

// A strongly connected component of "has taken points from".
struct Circle {
  std::vector<int> players;
  bool is_anchored = false;
  std::ptrdiff_t below = 0;  // For a lone player: how many it has beaten, also through others.
};

// Of the lone players the weakest comes first, so that it is the unbeaten who get bounds.
std::vector<Circle> circles_in(const Anchors& anchors, std::span<const Meeting> meetings) {
  Graph took(anchors.size());
  Graph gave(anchors.size());
  const auto link = [&](int taker, int giver) {
    took[taker].push_back(giver);
    gave[giver].push_back(taker);
  };
  for (const auto& [a, b, evidence] : meetings) {
    if (evidence.pairs > 0 && evidence.score > 0) link(a, b);
    if (evidence.pairs > 0 && evidence.score < 1) link(b, a);
  }
  std::vector<Circle> circles;
  std::vector<bool> is_placed(anchors.size());
  for (int first = 0; first < std::ssize(anchors); ++first) {
    if (is_placed[first]) continue;
    const std::vector<bool> below = reached_from(first, took);
    const std::vector<bool> above = reached_from(first, gave);
    Circle& circle = circles.emplace_back();
    for (int player = first; player < std::ssize(anchors); ++player) {
      if (!below[player] || !above[player]) continue;
      circle.players.push_back(player);
      circle.is_anchored = circle.is_anchored || anchors[player];
      is_placed[player] = true;
    }
    if (circle.players.size() == 1) circle.below = std::ranges::count(below, true);
  }
  std::ranges::stable_sort(circles, {}, [](const Circle& circle) {
    return std::tuple(!circle.is_anchored, -std::ssize(circle.players), circle.below);
  });
  return circles;
}

std::vector<Rating> rate_circle(const Circle& circle, const Anchors& anchors,
                                std::span<const Meeting> meetings) {
  std::vector<int> places(anchors.size(), -1);
  Anchors own;
  for (const int player : circle.players) {
    places[player] = static_cast<int>(own.size());
    own.push_back(anchors[player]);
  }
  std::vector<Meeting> within;
  for (const auto& [a, b, evidence] : meetings) {
    if (std::min(places[a], places[b]) >= 0 && evidence.pairs > 0)
      within.push_back({.a = places[a], .b = places[b], .evidence = evidence});
  }
  return fit_bradley_terry(own, within);
}

struct Sweep {
  double opponent = 0;  // Its Elo.
  double pairs = 0;
};

// The Elo at which all those pairs would be won one time in twenty. The two games of a pair may go
// together, so a pair is taken as one game.
double least_elo_for(std::span<const Sweep> sweeps) {
  double low = -1e5;
  double high = 1e5;
  while (high - low > 1e-6) {
    const double elo = (low + high) / 2;
    double chance = 1;
    for (const Sweep& sweep : sweeps)
      chance *= std::pow(logistic_score(elo - sweep.opponent), sweep.pairs);
    (chance < 0.05 ? low : high) = elo;
  }
  return low;
}

class Grouping {
 public:
  Grouping(const Anchors& anchors, std::span<const Meeting> meetings)
      : meetings_(meetings), ratings_(anchors.size(), {.group = kNone}), is_lone_(anchors.size()) {
    const std::vector<Circle> circles = circles_in(anchors, meetings);
    for (const Circle& circle : circles)
      is_lone_[circle.players[0]] = circle.players.size() == 1 && !circle.is_anchored;
    int group = 0;
    for (const Circle& circle : circles) {
      if (ratings_[circle.players[0]].group != kNone) continue;
      const std::vector<Rating> own = rate_circle(circle, anchors, meetings);
      for (std::size_t i = 0; i < own.size(); ++i) ratings_[circle.players[i]] = {own[i], group};
      while (add_bounds(group, 1, &GroupRating::at_least)) {
      }
      while (add_bounds(group, -1, &GroupRating::at_most)) {
      }
      ++group;
    }
  }

  [[nodiscard]] const std::vector<GroupRating>& ratings() const { return ratings_; }

 private:
  static constexpr int kNone = -1;

  // Adds the lone players who won all their games against members of the group, or with a `sign` of
  // -1, lost them. False if there are none.
  bool add_bounds(int group, int sign, std::optional<double> GroupRating::* bound) {
    std::map<int, std::vector<Sweep>> sweeps;
    for (const auto& [a, b, evidence] : meetings_) {
      const bool is_a = (evidence.score > 0) == (sign > 0);
      const int player = is_a ? a : b;
      const GroupRating& opponent = ratings_[is_a ? b : a];
      const std::optional<double> elo = opponent.elo ? opponent.elo : opponent.*bound;
      if (!elo || opponent.group != group || evidence.pairs == 0) continue;
      if (is_lone_[player] && ratings_[player].group == kNone)
        sweeps[player].push_back({.opponent = sign * elo.value_or(0), .pairs = evidence.pairs});
    }
    for (const auto& [player, own] : sweeps) {
      ratings_[player].group = group;
      ratings_[player].*bound = sign * least_elo_for(own);
    }
    return !sweeps.empty();
  }

  std::span<const Meeting> meetings_;
  std::vector<GroupRating> ratings_;
  std::vector<bool> is_lone_;
};

}  // namespace

std::vector<GroupRating> rate_groups(const Anchors& anchors, std::span<const Meeting> meetings) {
  return Grouping(anchors, meetings).ratings();
}

std::vector<Rating> rate(int players, std::span<const Meeting> meetings) {
  const Anchors none(players);
  std::vector<Rating> ratings(players);
  const Circle largest = circles_in(none, meetings).at(0);
  if (largest.players.size() == 1) return ratings;
  const std::vector<Rating> own = rate_circle(largest, none, meetings);
  for (std::size_t i = 0; i < own.size(); ++i) ratings[largest.players[i]] = own[i];
  return ratings;
}

}  // namespace spar
