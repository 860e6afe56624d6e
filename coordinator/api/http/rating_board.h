#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "coordinator/api/http/api_call.h"
#include "coordinator/api/http/backend.h"
#include "coordinator/ratings/rating_list.h"
#include "engine/base/time.h"

namespace spar {

// The store's ratings, for pages. Thousands of matches take seconds to rate, so that is done in the
// background while somebody is asking, and the last list stands meanwhile. Safe to share between
// threads.
class RatingBoard {
 public:
  explicit RatingBoard(const Backend& backend) : backend_(&backend) {}
  ~RatingBoard() { is_stopped_ = true; }

  // See docs/api.md.
  Json answer(const ApiCall& call);

 private:
  struct Rated {
    std::string stamp;  // Of the store's matches, when it began.
    std::vector<RatedPlayer> list;
    Instant rests_until;
  };

  [[nodiscard]] std::shared_ptr<const Rated> rate(std::string stamp) const;
  // Null until there is any.
  std::shared_ptr<const Rated> latest(const std::string& stamp);

  const Backend* backend_;
  std::atomic<bool> is_stopped_ = false;
  std::mutex mutex_;
  std::shared_ptr<const Rated> rated_;
  std::future<std::shared_ptr<const Rated>> job_;
};

}  // namespace spar
