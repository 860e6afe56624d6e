#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spar {

class Run;

// A run's estimates at evenly spaced counts of games, for drawing their paths. When it is full it
// drops every other point, so its size is bounded however long the run.
class EstimateHistory {
 public:
  static constexpr std::size_t kMostPoints = 160;
  // The points of thousands of parameters fill it sooner.
  static constexpr std::size_t kMostBytes = 1 << 20;
  static constexpr std::size_t kFewestLargePoints = 16;

  // Call it after each game. Returns whether it has changed.
  bool note(const Run& run, std::int64_t games);
  // A JSON list of what Run::estimates gave, each with its `games`.
  [[nodiscard]] std::string text() const;

 private:
  std::int64_t stride_ = 8;
  std::vector<std::string> points_;
};

}  // namespace spar
