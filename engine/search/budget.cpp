#include "engine/search/budget.h"

#include <algorithm>
#include <limits>

#include "engine/rules/search_constants.h"

namespace spar {
namespace {

// Some tens of microseconds pass between readings of the time.
constexpr std::int64_t kNodesPerCheck = 256;

// What a move should take of a clock, on average.
Duration share(Clock clock, Duration increment, int moves_ahead) {
  const int moves =
      clock.moves_to_go > 0 ? std::min(clock.moves_to_go + 1, 2 * moves_ahead) : moves_ahead;
  return (clock.left / moves) + (increment * 3 / 4);
}

}  // namespace

void Budget::start(Clock clock, const std::atomic<bool>& stop) {
  *this = Budget(limit_, moves_ahead_, now_);
  stop_ = &stop;
  if (!limit_.timed()) return;
  start_ = now_();
  if (limit_.movetime > Duration::zero()) deadline_ = start_ + limit_.movetime;
  if (limit_.has_clock()) {
    // The reserve is for when the operating system takes the core away.
    constexpr Duration kReserve = std::chrono::milliseconds(20);
    clock.left -= std::min(kReserve, clock.left * 3 / 4);
    share_ = share(clock, limit_.increment, moves_ahead_);
    deadline_ = std::min(deadline_, start_ + std::min(2 * share_, clock.left / 2));
  }
}

bool Budget::allows(int depth, bool best_move_changed) const {
  if (spent_ || depth > (limit_.depth > 0 ? limit_.depth : kMaxDepth)) return false;
  return depth == 1 || !limit_.has_clock() ||
         now_() - start_ < (best_move_changed ? share_ : share_ / 2);
}

bool Budget::renew() {
  const std::int64_t most =
      limit_.nodes > 0 ? limit_.nodes : std::numeric_limits<std::int64_t>::max();
  spent_ = spent_ || nodes_ >= most || stop_->load(std::memory_order_relaxed) ||
           (limit_.timed() && nodes_ > 0 && now_() >= deadline_);
  if (!spent_) next_check_ = std::min(most, nodes_ + kNodesPerCheck);
  return !spent_;
}

std::int64_t expected_nodes(const Limit& limit) {
  constexpr Duration kNodeTime(150);
  constexpr int kDeepest = 16;
  std::int64_t nodes = std::int64_t{1} << 40;
  if (limit.nodes > 0) nodes = limit.nodes;
  if (limit.depth > 0) {
    nodes = std::min(nodes, std::int64_t{64} << (3 * std::min(limit.depth, kDeepest) / 2));
  }
  if (limit.movetime > Duration::zero()) nodes = std::min(nodes, limit.movetime / kNodeTime);
  if (limit.has_clock()) {
    const int moves_ahead = kSearchConstantInfo[kMovesAhead].usual;
    nodes =
        std::min(nodes, share(Clock::at_start(limit), limit.increment, moves_ahead) / kNodeTime);
  }
  return nodes;
}

}  // namespace spar
