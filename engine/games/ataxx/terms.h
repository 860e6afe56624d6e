#pragma once

#include <algorithm>
#include <array>

#include "engine/games/ataxx/rules.h"
#include "engine/search/evaluator.h"

namespace spar::ataxx {

enum Weight : std::uint8_t {
  kStones,
  kLateStones,
  kCorners,
  kEdges,
  kSafe,
  kExposedToSingle,
  kExposedToJump,
  kContacts,
  kSingles,
  kTerritory,
  kTempo,
  kMoverGain,
  kWaiterGain,
  kWeightCount,
};

inline constexpr auto kWeightInfo = std::to_array<WeightInfo>({
    {"stones", "stones", 100},
    {"late_stones", "the same again, once ten squares or fewer are empty"},
    {"corners", "stones in a corner"},
    {"edges", "other stones on an edge"},
    {"safe", "stones with no empty square next to them"},
    {"exposed_to_single", "stones that an enemy single move would flip"},
    {"exposed_to_jump", "stones that only an enemy jump would flip"},
    {"contacts", "pairs of stones side by side on a rank or file"},
    {"singles", "single moves"},
    {"territory", "empty squares that only this side can reach"},
    {"tempo", "1 for the side to move"},
    {"mover_gain", "the most that one move adds to the mover's lead in stones"},
    {"waiter_gain", "the same for the other side, negated"},
});

static_assert(kWeightInfo.size() == kWeightCount);

class Terms {
 public:
  template <class Add>
  static void terms(const State& state, Add& add) {
    add(kTempo, 1);
    add(kMoverGain, best_gain(state, state.mover));
    add(kWaiterGain, -best_gain(state, other(state.mover)));
    for (const Side side : {kFirst, kSecond})
      side_terms(state, side, SideTerms{&add, side == state.mover ? 1 : -1});
  }

  // Nearly every move flips stones, so there is no quiescence search: the gains stand in for one.
  static bool is_forced(const State& /*state*/) { return false; }
  static void forcing_moves(const State& /*state*/, Moves& /*moves*/) {}

  // A jump leaves a hole among the stones around its square.
  static int move_score(const State& state, Move move) {
    const int flipped = count(within_one(bit(move.to)) & state.sides[other(state.mover)]);
    const int bared = count(within_one(bit(move.from)) & state.sides[state.mover]);
    return (8192 * flipped) + (move.is_single() ? 8192 : -2048 * bared);
  }

 private:
  static constexpr Bits kEndFiles = kFileA | (kFileA << 6);
  static constexpr Bits kEndRanks = kRank1 | (kRank1 << 48);

  static int best_gain(const State& state, Side side) {
    const Bits singles = within_one(state.sides[side]);
    int best = 0;
    for (const int to : SquaresOf(within_two(state.sides[side]) & state.empty())) {
      const int flipped = count(within_one(bit(to)) & state.sides[other(side)]);
      best = std::max(best, (2 * flipped) + (has(singles, to) ? 1 : 0));
    }
    return best;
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
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::ataxx
