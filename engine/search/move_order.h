#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "engine/game/rules.h"
#include "engine/search/constants.h"
#include "engine/search/limit.h"

namespace spar {

inline constexpr int kMaxHistory = 1 << 13;

// Hands out the indexes of a move list, best first. Most nodes cut off after a move or two, so it
// selects instead of sorting, and index and merit share a word so that selecting vectorises.
template <std::size_t kCapacity>
class MoveQueue {  // NOLINT(*-member-init): keys are written before they are read.
 public:
  // `merit` must be under 2^19 in size.
  void add(int merit) { set(size_++, merit); }
  void set(int index, int merit) { keys_[index] = (merit * kIndexes) + index; }

  int take() {
    int best = kTaken;
    for (int i = 0; i < size_; ++i) best = std::max(best, keys_[i]);
    const int index = best & (kIndexes - 1);
    keys_[index] = kTaken;
    return index;
  }

 private:
  static constexpr int kIndexes = static_cast<int>(std::bit_ceil(kCapacity));
  static constexpr int kTaken = std::numeric_limits<int>::min();
  static_assert(kIndexes <= 1 << 12);

  std::array<int, kCapacity> keys_;
  int size_ = 0;
};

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
        history_rate_(constants[kHistoryRate]) {}

  [[nodiscard]] int merit(const R::State& state, const Move& move, const Move& hashed,
                          int ply) const {
    return history_[state.mover][K::move_slot(move)] +
           ((K::promise(state, move) * promise_scale_) >> 6) + (move == hashed ? kHashedMerit : 0) +
           (move == killers_[ply][0] ? killer_merit_ : 0) +
           (move == killers_[ply][1] ? second_killer_merit_ : 0);
  }

  void rank(const R::State& state, const R::Moves& moves, Move hashed, int ply,
            Queue& queue) const {
    for (const Move& move : moves) queue.add(merit(state, move, hashed, ply));
  }

  void reward(Side mover, Move move, int depth, int ply) {
    if (killers_[ply][0] != move) killers_[ply] = {move, killers_[ply][0]};
    // Moving a share of the way to the maximum keeps the value bounded.
    std::int16_t& past = history_[mover][K::move_slot(move)];
    const int share = std::min(depth * depth * history_rate_, 512);
    past = static_cast<std::int16_t>(past + ((kMaxHistory - past) * share / 1024));
  }

 private:
  // More than all else can add up to, whatever the constants.
  static constexpr int kHashedMerit = 24 * kMaxHistory;

  int killer_merit_;
  int second_killer_merit_;
  int promise_scale_;
  int history_rate_;
  std::array<std::array<Move, 2>, kMaxDepth + 1> killers_{};
  std::array<std::array<std::int16_t, K::kMoveSlots>, 2> history_{};
};

}  // namespace spar
