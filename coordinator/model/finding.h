#pragma once

#include <cstdint>
#include <optional>

namespace spar {

// What a tune's games show about one parameter, with the others held where they are.
struct Finding {
  enum class Verdict : std::uint8_t {
    kDetermined,  // Play is weaker on both sides of its value.
    kAtBound,     // Play gets stronger all the way to a bound.
    kRough,       // It matters, but where it is best is not pinned down.
    kNoEffect,    // Wide probes showed none, and would have shown any but a small one.
    kUnknown,     // Too few games.
  };

  Verdict verdict = Verdict::kUnknown;
  std::optional<double> value95;  // If it is determined.
  double width = 0;               // Of its last probes.
  // The Elo that it costs to be off by that width, on average over both sides.
  std::optional<double> cost;
  std::optional<double> cost95;
};

}  // namespace spar
