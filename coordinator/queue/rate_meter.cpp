#include "coordinator/queue/rate_meter.h"

namespace spar {

void RateMeter::note(std::int64_t games, Instant now) {
  constexpr Duration kShortest = std::chrono::seconds(10);
  constexpr Duration kLongest = std::chrono::minutes(10);
  constexpr std::int64_t kEnoughGames = 20;
  const auto is_far_enough_back = [&](const Reading& reading) {
    return now - reading.time >= (games - reading.games >= kEnoughGames ? kShortest : kLongest);
  };
  // A wait before the first game is no part of the pace.
  if (readings_.size() == 2 && readings_[0].games == readings_[1].games) readings_.pop_front();
  readings_.push_back({.games = games, .time = now});
  while (readings_.size() > 2 && is_far_enough_back(readings_[1])) readings_.pop_front();
}

std::optional<double> RateMeter::rate() const {
  if (readings_.empty() || readings_.front().time == readings_.back().time) return std::nullopt;
  return static_cast<double>(readings_.back().games - readings_.front().games) /
         seconds(readings_.back().time - readings_.front().time);
}

}  // namespace spar
