#pragma once

#include <atomic>
#include <string_view>

#include "coordinator/json.h"

namespace spar {

// The engine that a page plays against. A request holds its whole game, so nothing is kept between
// them. Safe to share between threads.
class Opponent {
 public:
  // For the body of POST /api/play; see docs/api.md. Throws InputError, or HttpError if too many
  // games want a move at once.
  Json answer(std::string_view request);
  // Cuts all searches short from now on.
  void stop() { stopped_ = true; }

 private:
  std::atomic<bool> stopped_ = false;
  std::atomic<int> thinking_ = 0;
};

}  // namespace spar
