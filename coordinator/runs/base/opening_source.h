#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "coordinator/model/config.h"

namespace spar {

// A config's endless sequence of openings. A book is shuffled by the seed, as are the starts of
// Chess960, and none of its lines comes again before all have come. Random plies and dice also
// depend on the kind of run, so that a match never tests weights on the openings that tuned them.
class OpeningSource {
 public:
  explicit OpeningSource(const Config& config);

  [[nodiscard]] Opening at(std::int64_t index) const;

  // Gives up as many lines of its book as `openings` need, though at most half, to a source of
  // their own. Random plies make that needless, and then the two are alike.
  [[nodiscard]] OpeningSource set_aside(std::int64_t openings);
  static std::int64_t lines_to_set_aside(std::int64_t openings, std::int64_t lines) {
    return std::min(openings, lines / 2);
  }

 private:
  StartFrom start_;
  std::shared_ptr<const Game> game_;
  std::uint64_t seed_;
  std::vector<std::uint32_t> order_;
};

}  // namespace spar
