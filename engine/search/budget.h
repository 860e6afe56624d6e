#pragma once

#include <atomic>
#include <cstdint>

#include "engine/rules/limit.h"

namespace spar {

// Counts the nodes of one search, and says when it must stop.
class Budget {
 public:
  Budget(const Limit& limit, int moves_ahead, Now now)
      : limit_(limit), moves_ahead_(moves_ahead), now_(now) {}

  // Begins a search.
  void start(Clock clock, const std::atomic<bool>& stop);

  // Counts a node, unless the budget is spent.
  [[nodiscard]] bool enter_node() {
    if (nodes_ == next_check_ && !renew()) return false;
    ++nodes_;
    return true;
  }

  // Whether to begin the iteration to `depth`. A change of best move earns more time.
  [[nodiscard]] bool allows(int depth, bool best_move_changed = false) const;

  [[nodiscard]] bool spent() const { return spent_; }
  [[nodiscard]] std::int64_t nodes() const { return nodes_; }

 private:
  bool renew();

  std::int64_t nodes_ = 0;
  std::int64_t next_check_ = 0;
  bool spent_ = false;
  Limit limit_;
  int moves_ahead_;
  Now now_;
  const std::atomic<bool>* stop_ = nullptr;
  Instant start_;
  Duration share_{};  // Of the clock, for the usual move.
  Instant deadline_ = Instant::max();
};

// Roughly the nodes of one move under `limit`, for sizing tables. The same on every machine.
std::int64_t expected_nodes(const Limit& limit);

}  // namespace spar
