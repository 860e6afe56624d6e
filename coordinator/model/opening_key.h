#pragma once

#include <cstdint>
#include <memory>

#include "coordinator/model/games.h"

namespace spar {

// Gives equal keys to the games of a run that began in one position, or in mirror images of it.
// The dice are part of an opening, so with a die every game has a key of its own.
class OpeningKey {
 public:
  explicit OpeningKey(const Config& config);

  [[nodiscard]] std::uint64_t operator()(const PlayedGame& played) const;

 private:
  std::unique_ptr<Game> game_;
  bool has_die_;
  bool meets_mirror_images_;  // If not, an opening's text will do, and is far quicker.
};

}  // namespace spar
