#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <string_view>

#include "coordinator/views/json.h"

namespace spar {

// The engine that a page plays against. A request holds its whole game, so nothing is kept between
// them. Safe to share between threads.
class Opponent {
 public:
  // For the body of POST /api/play; see docs/api.md. Throws InputError.
  Json answer(std::string_view request);
  // Cuts all searches short from now on.
  void stop();

 private:
  // Returns the flag that stops the new search.
  std::shared_ptr<std::atomic<bool>> make_room_for_search();

  std::mutex mutex_;
  std::deque<std::weak_ptr<std::atomic<bool>>> searches_;  // Oldest first.
  bool is_stopped_ = false;
};

}  // namespace spar
