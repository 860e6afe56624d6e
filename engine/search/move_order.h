#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/game/rules.h"
#include "engine/search/constants.h"
#include "engine/search/limit.h"
#include "engine/search/move_queue.h"

namespace spar {

inline constexpr int kMaxHistory = 1 << 13;

// Which moves have caused cut-offs: lately at this ply (killers), and anywhere (history).
template <Rules R, Knowledge<R> K>
class MoveOrder {
 public:
  using Move = R::Move;
  using Queue = MoveQueue<R::Moves::kCapacity>;

  explicit MoveOrder(const SearchConstants& constants)
      : killer_merit_(constants[kKillerMerit] * kMaxHistory / 64),
        second_killer_merit_(constants[kSecondKillerMerit] * kMaxHistory / 64),
        promise_scale_(constants[kPromiseScale]),
        history_rate_(constants[kHistoryRate]),
        history_penalty_(constants[kHistoryPenalty]) {}

  [[nodiscard]] int merit(Side mover, const Move& move, int promise, const Move& hashed,
                          int ply) const {
    return history_[mover][K::move_slot(move)] + ((promise * promise_scale_) >> 6) +
           (move == hashed ? kHashedMerit : 0) + (move == killers_[ply][0] ? killer_merit_ : 0) +
           (move == killers_[ply][1] ? second_killer_merit_ : 0);
  }

  void rank(Side mover, const R::Moves& moves, const auto& promise_of, Move hashed, int ply,
            Queue& queue) const {
    queue.fill(moves.size(), [&](int index) {
      return merit(mover, moves[index], promise_of(moves[index]), hashed, ply);
    });
  }

  void reward(Side mover, Move move, int depth, int ply) {
    if (killers_[ply][0] != move) killers_[ply] = {move, killers_[ply][0]};
    shift(history_[mover][K::move_slot(move)], kMaxHistory, depth * depth * history_rate_);
  }

  void punish(Side mover, const Move& move, int depth) {
    shift(history_[mover][K::move_slot(move)], -kMaxHistory, depth * depth * history_penalty_);
  }

 private:
  // More than all else can add up to, whatever the constants.
  static constexpr int kHashedMerit = 24 * kMaxHistory;

  // Moving some 1024ths of the way to a goal keeps the value bounded.
  static void shift(std::int16_t& past, int goal, int share) {
    past = static_cast<std::int16_t>(past + ((goal - past) * std::min(share, 512) / 1024));
  }

  int killer_merit_;
  int second_killer_merit_;
  int promise_scale_;
  int history_rate_;
  int history_penalty_;
  std::array<std::array<Move, 2>, kMaxDepth + 1> killers_{};
  std::array<std::array<std::int16_t, K::kMoveSlots>, 2> history_{};
};

}  // namespace spar
