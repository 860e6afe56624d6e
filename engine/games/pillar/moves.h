// Legal moves, found without playing them.
#pragma once

#include "engine/games/pillar/state.h"

namespace spar::pillar {

// Where the top of `from` could go, but for check, en passant and castling.
inline Bits targets_of(const State& state, int from) {
  const Kind kind = state.at(from).kind();
  const Bits open = state.coverable();
  const Bits attacked = attacks_of(kind, state.mover, from, state.occupied());
  if (kind != kPawn) return attacked & open;

  Bits steps = ahead(state.mover, bit(from));
  if (has(state.unmoved & ~state.tall, from))
    steps |= ahead(state.mover, steps & ~state.occupied());
  return ((steps & ~state.enemy()) | (attacked & state.enemy())) & open;
}

// Those of `targets` that leave the king safe, when the top `count` of `from` are lifted. An enemy
// piece that is uncovered attacks at once, so the lift itself may give check.
inline Bits safe_targets(const State& state, int from, int count, Bits targets) {
  const Side enemy = other(state.mover);
  const bool whole = count == state.towers.height(from);
  const Bits blockers = state.occupied() & ~(whole ? bit(from) : 0);
  Bits uncovered = 0;
  if (!whole && state.at(from, count).side() == enemy) {
    uncovered = attacks_of(state.on_top(state.at(from, count), from).kind(), enemy, from, blockers);
  }

  const int king = std::countr_zero(state.king(state.mover));
  if (from == king) return targets & ~uncovered & ~state.attacks(enemy, blockers);
  const Bits checkers =
      state.attackers(king, enemy, blockers) | (has(uncovered, king) ? bit(from) : 0);
  return targets & evasions(king, checkers);
}

inline bool has_plain_step(const State& state) {
  const Bits steps = unpinned_steps(state.mover, state.own() & state.kinds[kPawn],
                                    std::countr_zero(state.king(state.mover)));
  return !state.is_checked && (steps & ~state.enemy() & state.coverable()) != 0;
}

// The lifts of one position. Few of them can expose the king, and only those are examined.
class MoveGenerator {
 public:
  explicit MoveGenerator(const State& state) : state_(&state) {
    if (!state.variant.has_check) return;
    const int king = std::countr_zero(state.king(state.mover));
    const Bits royal = state.kinds[kQueen] | state.kinds[kHelgi];
    if (state.is_checked)
      evasions_ = evasions(king, state.attackers(king, other(state.mover), state.occupied()));
    may_expose_king_ =
        bit(king) | lone_shields(king, state.enemy() & (state.kinds[kBishop] | royal),
                                 state.enemy() & (state.kinds[kRook] | royal), state.occupied());
  }

  // Those of `targets`, which are among targets_of(from), and any capture en passant.
  [[nodiscard]] Bits legal(int from, int count, Bits targets) const {
    const State& state = *state_;
    if (state.variant.has_check) {
      if (!has(state.kinds[kKing], from)) targets &= evasions_;
      const bool frees_enemy =
          count < state.towers.height(from) && state.at(from, count).side() != state.mover;
      if (targets != 0 && (frees_enemy || has(may_expose_king_, from)))
        targets = safe_targets(state, from, count, targets);
    }
    if (state.en_passant != 0 &&
        (pawn_attacks(state.mover, bit(from) & state.kinds[kPawn]) & state.en_passant) != 0 &&
        !state.after(Lift::of(from, std::countr_zero(state.en_passant), count))
             .in_check(state.mover)) {
      targets |= state.en_passant;
    }
    return targets;
  }

  // Castling need not be tried: where it is legal, so is the king's step.
  [[nodiscard]] bool any() const {
    for (const int from : SquaresOf(state_->own())) {
      const Bits targets = targets_of(*state_, from);
      for (int count = state_->towers.height(from); count > 0; --count) {
        if (legal(from, count, targets) != 0) return true;
      }
    }
    return false;
  }

  void append_all(Moves& moves) const {
    for (const int from : SquaresOf(state_->own())) {
      const Bits targets = targets_of(*state_, from);
      for (int count = state_->towers.height(from); count > 0; --count) {
        moves.append(legal(from, count, targets),
                     [&](int to) { return Lift::of(from, to, count); });
      }
    }
    if (!state_->is_checked) append_castling(moves);
  }

 private:
  void append_castling(Moves& moves) const {
    const State& state = *state_;
    const int king = std::countr_zero(state.king(state.mover));
    for (const int rook :
         SquaresOf(state.unmoved & ~state.tall & state.variant.home_rank(state.mover))) {
      const int way = rook > king ? 1 : -1;
      const Bits path = bit(king + way) | bit(king + (2 * way));
      if ((between(king, rook) & state.occupied()) != 0) continue;
      if (state.variant.has_check && safe_targets(state, king, 1, path) != path) continue;
      moves.push_back(Lift::of(king, king + (2 * way)));
    }
  }

  const State* state_;
  Bits evasions_ = ~Bits{0};
  Bits may_expose_king_ = 0;
};

}  // namespace spar::pillar
