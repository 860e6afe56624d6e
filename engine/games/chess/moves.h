#pragma once

#include "engine/games/chess/state.h"

namespace spar::chess {

inline bool has_plain_step(const State& state) {
  const Bits steps =
      unpinned_steps(state.mover, state.pieces(state.mover, kPawn), state.king(state.mover));
  return (steps & ~state.occupied()) != 0 && state.checkers() == 0;
}

// Generates legal moves only, from the checks and pins on the mover's king.
class MoveGenerator {
 public:
  explicit MoveGenerator(const State& state)
      : state_(&state),
        own_(state.sides[state.mover]),
        occupied_(state.occupied()),
        king_(state.king(state.mover)),
        checkers_(state.checkers()),
        evasions_(evasions(king_, checkers_)),
        pinned_(own_ & lone_shields(king_, (state.kinds[kBishop] | state.kinds[kQueen]) & ~own_,
                                    (state.kinds[kRook] | state.kinds[kQueen]) & ~own_,
                                    occupied_)) {}

  // Where the mover's piece on `from` may go.
  [[nodiscard]] Bits targets(int from) const {
    const Kind kind = state_->kind_at(from);
    if (kind == kKing) return king_targets();
    Bits reach = kind == kPawn ? pawn_targets(from) : attacks_of(kind, from, occupied_) & ~own_;
    reach &= evasions_;
    if (has(pinned_, from)) reach &= ray_through(from);
    if (kind == kPawn && has(state_->en_passant_capturers(state_->en_passant), from))
      reach |= state_->en_passant;
    return reach;
  }

  [[nodiscard]] bool can_move() const {
    for (const int from : SquaresOf(own_ ^ bit(king_))) {
      if (targets(from) != 0) return true;
    }
    return king_targets() != 0;
  }

  void append_to(Moves& moves) const {
    for (const int from : SquaresOf(own_)) {
      for (const int to : SquaresOf(targets(from))) {
        if (has(state_->kinds[kPawn], from) && has(kRank1 | kRank8, to)) {
          for (const Kind kind : {kQueen, kKnight, kRook, kBishop})
            moves.push_back(Move::of(from, to, kind));
        } else {
          moves.push_back(Move::of(from, to));
        }
      }
    }
  }

 private:
  [[nodiscard]] Bits pawn_targets(int from) const {
    const Side mover = state_->mover;
    Bits steps = ahead(mover, bit(from)) & ~occupied_;
    if (rank_for(mover, from) == 1) steps |= ahead(mover, steps) & ~occupied_;
    return steps | (pawn_attacks(mover, bit(from)) & occupied_ & ~own_);
  }

  [[nodiscard]] Bits king_targets() const {
    Bits reach = 0;
    for (const int to : SquaresOf(neighbours(bit(king_)) & ~own_)) {
      if (is_safe(to)) reach |= bit(to);
    }
    for (const int rook : SquaresOf(checkers_ == 0 ? state_->castling & own_ : 0)) {
      if (may_castle(rook))
        reach |= bit(state_->is_chess960 ? rook : Castled::of(king_, rook).king);
    }
    return reach;
  }

  // In Chess960 the rook may have shielded the king's goal, so it is taken off the board first.
  [[nodiscard]] bool may_castle(int rook) const {
    const Castled goal = Castled::of(king_, rook);
    const Bits others = occupied_ ^ bit(king_) ^ bit(rook);
    const Bits walk = between(king_, goal.king) | bit(goal.king);
    if (((walk | between(rook, goal.rook) | bit(goal.rook)) & others) != 0) return false;
    Bits attackers = 0;
    for (const int square : SquaresOf(walk))
      attackers |= state_->attackers(other(state_->mover), square, others);
    return attackers == 0;
  }

  // The king does not shield a square behind itself.
  [[nodiscard]] bool is_safe(int square) const {
    return state_->attackers(other(state_->mover), square, occupied_ ^ bit(king_)) == 0;
  }

  // The ray from the king through `square`.
  [[nodiscard]] Bits ray_through(int square) const {
    for (const auto& rays : kRays) {
      if (has(rays[king_], square)) return rays[king_];
    }
    return 0;
  }

  const State* state_;
  Bits own_;
  Bits occupied_;
  int king_;
  Bits checkers_;
  Bits evasions_;  // Where a piece other than the king must land to meet a check.
  Bits pinned_;
};

}  // namespace spar::chess
