#pragma once

#include <atomic>
#include <cstdint>

#include "engine/search/limit.h"

namespace spar {

// Counts the nodes of one search, and says when it must stop.
class Budget {
 public:
  Budget() = default;
  Budget(const Limit& limit, Clock clock, int moves_ahead, Now now, const std::atomic<bool>& stop);

  // Counts a node, unless the budget is spent.
  [[nodiscard]] bool enter_node() {
    if (nodes_ == next_check_ && !renew()) return false;
    ++nodes_;
    return true;
  }

  // Whether to begin the iteration to `depth`. A search whose best move `wavers` gets longer.
  [[nodiscard]] bool allows(int depth, bool wavers = false) const;

  [[nodiscard]] bool spent() const { return spent_; }
  [[nodiscard]] std::int64_t nodes() const { return nodes_; }

 private:
  bool renew();

  std::int64_t nodes_ = 0;
  std::int64_t next_check_ = 0;
  bool spent_ = false;
  Limit limit_;
  Now now_ = nullptr;
  const std::atomic<bool>* stop_ = nullptr;
  Instant start_;
  Duration share_{};  // Of the clock, for the usual move.
  Instant deadline_ = Instant::max();
};

// Roughly the nodes of one move under `limit`, for sizing tables. The same on every machine.
std::int64_t expected_nodes(const Limit& limit);

}  // namespace spar
