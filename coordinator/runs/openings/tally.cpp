#include "coordinator/runs/openings/tally.h"

#include <algorithm>

namespace spar {

void Tally::add_unit(std::span<const GameOutcome> unit, bool is_repeat) {
  double points = 0;
  for (const GameOutcome& game : unit) {
    ++by_result_[static_cast<std::size_t>(game.result)];
    plies_ += game.plies;
    if (first_games_.size() < kMostListed) first_games_.push_back(game.number);
    points += half_points(game.result, kFirst) / 2.0;
  }
  if (!is_repeat) distinct_ += std::ssize(unit);
  const auto size = static_cast<double>(unit.size());
  moments_[0] += points * points;
  moments_[1] += points * size;
  moments_[2] += size * size;
}

Tally& Tally::operator+=(const Tally& other) {
  for (std::size_t i = 0; i < by_result_.size(); ++i) by_result_[i] += other.by_result_[i];
  for (std::size_t i = 0; i < moments_.size(); ++i) moments_[i] += other.moments_[i];
  distinct_ += other.distinct_;
  plies_ += other.plies_;
  const auto added =
      first_games_.insert(first_games_.end(), other.first_games_.begin(), other.first_games_.end());
  std::ranges::inplace_merge(first_games_, added);
  first_games_.resize(std::min(first_games_.size(), kMostListed));
  return *this;
}

double Tally::points() const {
  return static_cast<double>((2 * games(Result::kFirstWins)) + games(Result::kDraw)) / 2;
}

double Tally::score() const { return points() / static_cast<double>(games()); }

double Tally::draw_rate() const {
  return static_cast<double>(games(Result::kDraw)) / static_cast<double>(games());
}

double Tally::mean_plies() const {
  return static_cast<double>(plies_) / static_cast<double>(games());
}

double Tally::variance() const {
  const auto count = static_cast<double>(games());
  const double mean = (points() + 1) / (count + 2);
  const double observed = moments_[0] - (2 * mean * moments_[1]) + (mean * mean * moments_[2]);
  const double added = (mean * mean) + ((1 - mean) * (1 - mean));
  return (observed + added) / (count + 1) /
         static_cast<double>(std::max<std::int64_t>(distinct_, 1));
}

}  // namespace spar
