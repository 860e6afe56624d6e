#pragma once

#include <algorithm>
#include <array>

#include "engine/games/dual/rules.h"
#include "engine/games/dual/weights.h"
#include "engine/search/linear_evaluator.h"
#include "engine/search/threat_terms.h"

namespace spar::dual {

class Terms {
 public:
  using Findings = Attacked;

  template <class Add>
  static Findings terms(const State& state, Add& add_for_mover) {
    const auto forces = in_two_passes(
        state.mover, add_for_mover,
        [&](Side side, const auto& add) { return side_terms(state, side, add); },
        [&](Side side, const Force& own, const Force& enemy, const auto& add) {
          threat_terms(
              side, own, enemy, 8, [&](int square) { return state.height(square); },
              [](int /*square*/) { return 1; }, add);
          attack_terms(state, side, own, enemy, add);
        });
    return {forces[0].all, forces[1].all};
  }

  static bool is_forced(const State& state) { return checkers(state) != 0; }

  // Keeps those that may save the king, or take the enemy's.
  static void keep_answers(const State& state, Moves& moves) {
    const Side enemy = other(state.mover);
    const int king = std::countr_zero(state.king(state.mover));
    const Bits answers = evasions(king, checkers(state)) | state.king(enemy);
    const Lift any = moves[0];
    moves.keep_if([&](Lift move) {
      return move.from == king
                 ? has(state.king(enemy), move.to) || state.attackers(move.to, enemy) == 0
                 : has(answers, move.to);
    });
    if (moves.empty()) moves.push_back(any);
  }

  // Each capture by the smallest lift that makes it, if the victim is the king, is undefended, or
  // has at least as many tokens as the lift.
  static void forcing_moves(const State& state, const Findings& found, Moves& moves) {
    const Side side = state.mover;
    for (const int to : SquaresOf(found.by_mover & state.sides[other(side)])) {
      const bool is_safe = has(state.king(other(side)) | ~found.by_enemy, to);
      for (const int from : SquaresOf(state.attackers(to, side))) {
        const int count = smallest_lift(state, from, to);
        if (is_safe || (has(state.above[0], from) && has(state.above[count - 1], to)))
          moves.push_back(Lift::of(from, to, count));
      }
    }
    moves.sort_by([&](Lift move) { return move_score(state, found, move); });
  }

  static int move_score(const State& state, const Findings& found, Lift move) {
    const Bits enemy = state.sides[other(state.mover)];
    if (has(state.king(other(state.mover)), move.to)) return 40'000;
    const int at_stake = has(state.king(state.mover), move.from) ? 3 * kTallest : move.count;
    const int risk = has(found.by_enemy, move.to) ? at_stake : 0;
    if (has(enemy, move.to)) {
      const int gain = state.height(move.to);
      return (gain >= risk ? 24'000 : 0) + (2048 * gain) - (1024 * risk);
    }
    if (move.from == move.to) return 4096;
    return 1024 * ((has(found.by_enemy, move.from) ? at_stake : 0) - risk);
  }

 private:
  struct Force : SideAttacks {
    std::array<Bits, 3> by_power{};  // Of knights, bishops and rooks.
  };

  static Bits checkers(const State& state) {
    return state.attackers(std::countr_zero(state.king(state.mover)), other(state.mover));
  }

  // With which the top of `from` captures on `to`.
  static int smallest_lift(const State& state, int from, int to) {
    if (!has(state.above[0], from) || has(pawn_attacks(state.mover, bit(from)), to)) return 1;
    if (has(kKnightLeaps[from], to)) return 2;
    return file_of(from) == file_of(to) || rank_of(from) == rank_of(to) ? 4 : 3;
  }

  template <class Add>
  static Force side_terms(const State& state, Side side, const Add& add) {
    const Bits own = state.sides[side];
    const Bits singles = own & state.above[0] & ~state.above[1];
    Force force{{.pieces = own, .king = state.king(side)}};
    for (const int from : SquaresOf(own & state.above[1])) {
      const int height = state.height(from);
      const std::array reach = {state.new_power(from, 2), height > 2 ? state.new_power(from, 3) : 0,
                                height > 3 ? state.new_power(from, 4) : 0};
      for (std::size_t power = 0; power < reach.size(); ++power)
        force.by_power[power] |= reach[power];
      add(kMobility, count((reach[0] | reach[1] | reach[2]) & ~own));
      add(kTowerTable + (32 * (height - 2)) + folded_square(side, from), 1);
    }
    force.all = pawn_attacks(side, own & state.above[0]) | force.by_power[0] | force.by_power[1] |
                force.by_power[2] | neighbours(force.king);
    for (int n = 0; n < kTallest; ++n) {
      add(kTokens, count(own & state.above[n]));
      add(kUndefended, count(own & state.above[n] & ~force.all));
      if (n > 0) add(kTowersOf2 + n - 1, count(own & state.above[n]));
    }
    add(kBreeders, count(state.breeders(side)));
    add(kBreedingRoom, count(neighbours(state.breeders(side)) & ~state.occupied()));
    add(kTokenAdvance, ranks_advanced(side, singles));
    add(kTowerAdvance, ranks_advanced(side, own & state.above[1]));
    add(kLastRank, count(singles & (side == kFirst ? kRank8 : kRank1)));
    add(kCentral, count(own & kCentre));
    add(kSupported, count(force.all & own & state.above[0]));
    if (force.king != 0) add(kKingTable + folded_square(side, std::countr_zero(force.king)), 1);
    return force;
  }

  template <class Add>
  static void attack_terms(const State& state, Side side, const Force& own, const Force& enemy,
                           const Add& add) {
    add.apart(kSafeBreeders, count(state.breeders(side) & ~enemy.all));
    if (enemy.king == 0) return;
    const int king = std::countr_zero(enemy.king);
    const Bits zone = neighbours(enemy.king);
    const Bits by_strong = own.by_power[1] | own.by_power[2];
    const Bits checks = (state.new_power(king, 2) & (own.by_power[0] | by_strong)) |
                        (state.new_power(king, 3) & by_strong) |
                        (state.new_power(king, 4) & own.by_power[2]);
    add.apart(kKingEscapes, std::min(count(zone & ~own.all & ~enemy.pieces), 3));
    add.apart(kSafeChecks, (checks & ~enemy.all & ~own.pieces) != 0 ? 1 : 0);
    add(kNearKing, count(own.pieces & neighbours(zone)));
    add(kStrongNearKing, count(own.pieces & state.above[2] & neighbours(neighbours(zone))));
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::dual
