#include "coordinator/stats/repeats.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace spar {

void RepeatShare::add(std::uint64_t hash) {
  ++all_;
  if (std::countl_zero(hash) < halvings_) return;
  ++occurrences_[hash];
  ++followed_;
  while (occurrences_.size() > capacity_) {
    ++halvings_;
    std::erase_if(occurrences_, [&](const auto& entry) {
      const bool is_dropped = std::countl_zero(entry.first) < halvings_;
      if (is_dropped) followed_ -= entry.second;
      return is_dropped;
    });
  }
}

double RepeatShare::share() const {
  if (all_ == 0) return 0;
  const auto repeats = static_cast<double>(followed_ - std::ssize(occurrences_));
  return std::min(std::ldexp(repeats, halvings_) / static_cast<double>(all_), 1.0);
}

}  // namespace spar
