#pragma once

#include <algorithm>
#include <array>

#include "engine/games/bashni/rules.h"
#include "engine/search/evaluator.h"

namespace spar::bashni {

enum Weight : std::uint8_t {
  kMan,
  kKing,
  kFirstGuard,
  kSecondGuard,
  kFurtherGuards,
  kGuardKings,
  kKingGuards,
  kPrisoners,
  kPrisonerKings,
  kCaptives,
  kThinLids,
  kFreeable,
  kAdvance,
  kGuardedAdvance,
  kThinLidAdvance,
  kHomeRank,
  kCentral,
  kOnEdge,
  kMobility,
  kMobilityKing,
  kStuckArrows,
  kMoverVictims,
  kWaiterVictims,
  kTempo,
  kWeightCount,
};

inline constexpr auto kWeightInfo = std::to_array<WeightInfo>({
    {"man", "towers with a man on top", 100},
    {"king", "towers with a king on top", 300},
    {"first_guard", "towers with an own piece right under the top: a guard", 100},
    {"second_guard", "towers with two guards or more", 100},
    {"further_guards", "guards after the second", 100},
    {"guard_kings", "guards that are kings", 200},
    {"king_guards", "guards under a king"},
    {"prisoners", "enemy pieces in own towers"},
    {"prisoner_kings", "those that are kings"},
    {"captives", "own pieces under a prisoner"},
    {"thin_lids", "towers with prisoners and no guard"},
    {"freeable", "the prisoners that one capture would free from those"},
    {"advance", "ranks that men on top have advanced"},
    {"guarded_advance", "the same for men with a guard"},
    {"thin_lid_advance", "the same for men with prisoners and no guard"},
    {"home_rank", "towers on the home rank"},
    {"central", "towers at least two squares from every edge"},
    {"on_edge", "towers on the a- or h-file"},
    {"mobility", "steps to a neighbouring square"},
    {"mobility_king", "squares that kings can move to"},
    {"stuck_arrows", "ways, left and right, in which there is no step"},
    {"mover_victims", "towers that the mover can jump"},
    {"waiter_victims", "towers that the opponent can jump, negated"},
    {"tempo", "1: having the move"},
});

static_assert(kWeightInfo.size() == kWeightCount);

class Terms {
 public:
  template <class Add>
  static void terms(const State& state, Add& add_for_mover) {
    for (const Side side : {kFirst, kSecond}) {
      const SideTerms add{&add_for_mover, side == state.mover ? 1 : -1};
      top_terms(state, side, add);
      add(side == state.mover ? kMoverVictims : kWaiterVictims, count(state.victims(side)));
      for (const int square : SquaresOf(state.sides[side])) {
        if (state.towers.height(square) > 1) tower_terms(state, side, square, add);
      }
    }
    add_for_mover(kTempo, 1);
  }

  static bool is_forced(const State& state) { return state.victims(state.mover) != 0; }
  static void forcing_moves(const State& /*state*/, Moves& /*moves*/) {}

  // Longer captures and crownings come first.
  static int move_score(const State& state, const Move& move) {
    const bool crowns = has(last_rank(state.mover), move.to()) && !has(state.kings, move.from());
    return (1024 * move.size) + (crowns ? 2048 : 0);
  }

 private:
  template <class Add>
  static void top_terms(const State& state, Side side, const Add& add) {
    const Bits own = state.sides[side];
    add(kMan, count(own & ~state.kings));
    add(kKing, count(own & state.kings));
    add(kAdvance, ranks_advanced(side, own & ~state.kings));
    add(kHomeRank, count(own & last_rank(other(side))));
    add(kCentral, count(own & kCentre));
    add(kOnEdge, count(own & (kFileA | kFileH)));

    const int left = count(state.steps(side, kNorthWest)) + count(state.steps(side, kSouthWest));
    const int right = count(state.steps(side, kNorthEast)) + count(state.steps(side, kSouthEast));
    add(kMobility, left + right);
    add(kStuckArrows, (left == 0 ? 1 : 0) + (right == 0 ? 1 : 0));
    for (const int king : SquaresOf(own & state.kings)) {
      add(kMobilityKing, count(bishop_attacks(king, state.occupied()) & ~state.occupied()));
    }
  }

  template <class Add>
  static void tower_terms(const State& state, Side side, int square, const Add& add) {
    int guards = 0;
    int prisoners = 0;
    for (int depth = 1; depth < state.towers.height(square); ++depth) {
      const std::uint8_t piece = state.towers.at(square, depth);
      const int crown = is_king(piece) ? 1 : 0;
      if (side_of(piece) != side) {
        ++prisoners;
        add(kPrisonerKings, crown);
      } else if (prisoners > 0) {
        add(kCaptives, 1);
      } else {
        ++guards;
        add(kGuardKings, crown);
      }
    }
    const bool king = has(state.kings, square);
    const int advance = king ? 0 : rank_for(side, square);
    add(kPrisoners, prisoners);
    if (guards == 0) {
      add(kThinLids, 1);
      add(kFreeable, prisoners);
      add(kThinLidAdvance, advance);
      return;
    }
    add(kFirstGuard, 1);
    add(kSecondGuard, guards > 1 ? 1 : 0);
    add(kFurtherGuards, std::max(guards - 2, 0));
    add(kKingGuards, king ? guards : 0);
    add(kGuardedAdvance, advance);
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::bashni
