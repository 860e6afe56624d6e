#pragma once

#include <algorithm>
#include <bit>

#include "engine/games/bashni/rules.h"
#include "engine/games/bashni/weights.h"
#include "engine/search/side_terms.h"
#include "engine/search/tower_evaluator.h"

namespace spar::bashni {

class Terms {
 public:
  struct Findings {};

  template <class Add>
  static Findings terms(const State& state, Add& add_for_mover) {
    const Bits threatened = state.victims_of(other(state.mover));
    for_both_sides(state.mover, add_for_mover, [&](Side side, const auto& add) {
      const Bits victims = add.kIsMover ? state.victims : threatened;
      add.apart(kMoverVictims, count(victims));
      top_terms(state, side, add);
      step_terms(state, side, add);
      const Bits lids = state.lids & state.sides[side];
      add(kExposedLids, count(lids & exposed(state)));
      // It is the jumper's term, so it counts for the other side.
      add(kLidVictims + (add.kIsMover ? 1 : 0),
          -count(lids & (add.kIsMover ? threatened : state.victims)));
    });
    add_for_mover(kTempo, 1);
    return {};
  }

  static void tower_terms(const State& state, int square, auto& add) {
    const Tower tower = state.tower(square);
    const Side side = side_of(tower.at());
    const int king = is_king(tower.at()) ? 1 : 0;
    const int advance = (1 - king) * rank_for(side, square);
    add(kMan + king, 1);
    add(kAdvance, advance);
    add(kManTable + table_place(side, square), 1 - king);
    if (tower.height() == 1) return;

    const Bits held = tower.prisoners();
    const Bits above_them = tower.pieces() & (lowest(held) - 1) & ~Bits{1};
    const int guards = count(above_them);
    const int prisoners = count(held);
    const int is_lid = guards == 0 ? 1 : 0;
    add(kPrisoners, prisoners);
    add(kPrisonerKings, count(tower.kings() & held));
    add(kGuardKings, count(tower.kings() & above_them));
    add(kCaptives, tower.height() - 1 - guards - prisoners);
    add(kFreeable, is_lid * prisoners);
    add(guards == 0 ? kThinLids : kFirstGuard, 1);
    add(guards == 0 ? kThinLidAdvance : kGuardedAdvance, advance);
    add(kLidsOnEdge, has(kEdge, square) ? is_lid : 0);
    add(kSecondGuard, guards > 1 ? 1 : 0);
    add(kFurtherGuards, std::max(guards - 2, 0));
    add(kKingGuards, king * guards);
    add(kStrongAdvance, guards * advance);
    add(kTowerClass + (kClasses * ((kClasses * king) + std::min(guards, kClasses - 1))) +
            std::min(prisoners, kClasses - 1),
        1);
    add(kGuardedTable + table_place(side, square), 1 - is_lid);
  }

  static bool is_forced(const State& state) { return state.victims != 0; }
  static void forcing_moves(const State& /*state*/, Findings /*found*/, Moves& /*moves*/) {}

  // Longer captures and crownings come first.
  static int move_score(const State& state, Findings /*found*/, Move move) {
    const bool crowns = has(last_rank(state.mover), move.to()) && !has(state.kings, move.from());
    return (1024 * (1 + std::max(move.jumps(), 1))) + (crowns ? 2048 : 0);
  }

 private:
  static constexpr auto kShareOf96 = [] {
    std::array<int, kPiecesPerSide + 1> shares{96};
    for (int towers = 1; towers <= kPiecesPerSide; ++towers) shares[towers] = 96 / towers;
    return shares;
  }();

  // Among the dark squares, as the side sees the board.
  static int table_place(Side side, int square) {
    return (side == kFirst ? square : 63 - square) / 2;
  }

  static Bits exposed(const State& state) {
    const Bits empty = ~state.occupied();
    return (step(kNorthEast, empty) & step(kSouthWest, empty)) |
           (step(kNorthWest, empty) & step(kSouthEast, empty));
  }

  template <class Add>
  static void top_terms(const State& state, Side side, const Add& add) {
    const Bits own = state.sides[side];
    const Bits men = own & ~state.kings;
    add(kScarcity, kShareOf96[count(own)]);
    add(kHomeRank, count(own & last_rank(other(side))));
    add(kCentral, count(own & kCentre));
    add(kOnEdge, count(own & (kFileA | kFileH)));
    add(kBacked, count(own & pawn_attacks(side, own)));
    add(kExposed, count(own & exposed(state)));

    Bits watched = state.sides[other(side)];
    for (int rank = 0; rank < 3; ++rank) watched |= pawn_attacks(other(side), watched);
    const Bits far_half = side == kFirst ? ~Bits{0} << 32 : ~Bits{0} >> 32;
    add.apart(kRunners, ranks_advanced(side, men & far_half & ~watched));
  }

  template <class Add>
  static void step_terms(const State& state, Side side, const Add& add) {
    const Bits kings = state.sides[side] & state.kings;
    const int left = count(state.steps(side, kNorthWest)) + count(state.steps(side, kSouthWest));
    const int right = count(state.steps(side, kNorthEast)) + count(state.steps(side, kSouthEast));
    add(kMobility, left + right);
    add(kStuckArrows, (left == 0 ? 1 : 0) + (right == 0 ? 1 : 0));
    for (const int king : SquaresOf(kings)) add(kMobilityKing, count(state.king_moves(king)));

    const Bits safe = pawn_attacks(side, state.sides[side] ^ kings) & ~state.occupied() &
                      (kEdge | ~neighbours(state.sides[other(side)]));
    add(kSafeSteps, count(safe));
    add.apart(kNoSafeStep, (safe | kings) == 0 ? 1 : 0);
  }
};

using Evaluator = TowerEvaluator<Terms>;

}  // namespace spar::bashni
