#pragma once

#include <algorithm>
#include <array>

#include "engine/games/ataxx/rules.h"
#include "engine/games/ataxx/weights.h"
#include "engine/search/linear_evaluator.h"
#include "engine/search/side_terms.h"

namespace spar::ataxx {

// For every square at once, how many of its neighbours are in a set: a set for each binary digit.
class NeighbourCounts {
 public:
  explicit constexpr NeighbourCounts(Bits set) {
    for (const Bits row : {north(set), south(set)}) add(row);
    for (const Bits column : {east(set), west(set)}) {
      for (const Bits row : {north(column), column, south(column)}) add(row);
    }
  }

  // 0 for no squares.
  [[nodiscard]] constexpr int most_among(Bits squares) const {
    int most = 0;
    for (int digit = 3; digit >= 0; --digit) {
      const Bits with_digit = squares & digits_[digit];
      most += with_digit != 0 ? 1 << digit : 0;
      squares = with_digit != 0 ? with_digit : squares;
    }
    return most;
  }

  // The squares with at least two, four and six.
  [[nodiscard]] constexpr std::array<Bits, kHoleSizes> holes() const {
    return {digits_[1] | digits_[2] | digits_[3], digits_[2] | digits_[3],
            (digits_[1] & digits_[2]) | digits_[3]};
  }

 private:
  constexpr void add(Bits carry) {
    for (Bits& digit : digits_) {
      digit ^= carry;
      carry &= ~digit;
    }
  }

  std::array<Bits, 4> digits_{};
};

class Terms {
 public:
  struct Findings {};

  template <class Add>
  static Findings terms(const State& state, Add& add_for_mover) {
    add_for_mover(kTempo, 1);
    for_both_sides(state.mover, add_for_mover, [&](Side side, const auto& add) {
      side_terms(state, side, add);
      gain_terms(state, side, add);
    });
    return {};
  }

  // Nearly every move flips stones, so there is no quiescence search: the gains stand in for one.
  static void forcing_moves(const State& /*state*/, Findings /*found*/, Moves& /*moves*/) {}

  // A jump leaves a hole among the stones around its square.
  static int move_score(const State& state, Findings /*found*/, Move move) {
    const int flipped = count(within_one(bit(move.to)) & state.sides[other(state.mover)]);
    const int bared = count(within_one(bit(move.from)) & state.sides[state.mover]);
    return (8192 * flipped) + (move.is_single() ? 8192 : -2048 * bared);
  }

 private:
  static constexpr Bits kEndFiles = kFileA | (kFileA << 6);
  static constexpr Bits kEndRanks = kRank1 | (kRank1 << 48);

  template <class Add>
  static void gain_terms(const State& state, Side side, const Add& add) {
    const Bits singles = within_one(state.sides[side]) & state.empty();
    const Bits jumps = within_two(state.sides[side]) & state.empty() & ~singles;
    const NeighbourCounts flips(state.sides[other(side)]);
    const int by_single = flips.most_among(singles);
    add.apart(kMoverGain,
              std::max((2 * by_single) + (singles != 0 ? 1 : 0), 2 * flips.most_among(jumps)));
    add.apart(kSingleGain, by_single);
    add.apart(kNoSingle, singles == 0 ? 1 : 0);
    for (int size = 0; const Bits holes : flips.holes()) {
      add.apart(kSingleHoles + (2 * size), count(singles & holes));
      add.apart(kJumpHoles + (2 * size++), count(jumps & holes));
    }
  }

  template <class Add>
  static void side_terms(const State& state, Side side, const Add& add) {
    const Bits own = state.sides[side];
    const Bits enemy = state.sides[other(side)];
    const Bits empty = state.empty();
    const Bits exposed_to_single = own & within_one(within_one(enemy) & empty);
    add(kStones, count(own));
    if (count(empty) <= 10) add(kLateStones, count(own));
    add(kCorners, count(own & kEndFiles & kEndRanks));
    add(kEdges, count(own & (kEndFiles ^ kEndRanks)));
    add(kSafe, count(own & ~within_one(empty)));
    add(kExposedToSingle, count(exposed_to_single));
    add(kExposedToJump, count(own & within_one(within_two(enemy) & empty) & ~exposed_to_single));
    add(kContacts, count(own & north(own)) + count(own & east(own)));
    add(kSingles, count(within_one(own) & empty));
    add(kTerritory, count(within_two(own) & ~within_two(enemy) & empty));
    const Bits pairs = own & east(own);
    add(kDiagonalContacts, count(own & north(east(own))) + count(own & north(west(own))));
    add(kQuads, count(pairs & north(pairs)));
    add(kPerimeter, count(enemy & within_one(own)));
    if (count(empty) >= 30) add(kEarlyStones, count(own));
    add(kSafeSingles, count(within_one(own) & empty & ~within_two(enemy)));
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::ataxx
