#pragma once

#include <algorithm>
#include <array>

#include "engine/games/dual/rules.h"
#include "engine/search/threat_terms.h"

namespace spar::dual {

enum Weight : std::uint8_t {
  kTokens = kThreatWeightCount,
  kTowersOf2,
  kBreeders = kTowersOf2 + kTallest - 1,
  kBreedingRoom,
  kMobility,
  kTokenAdvance,
  kTowerAdvance,
  kCentral,
  kSupported,
  kWeightCount,
};

inline constexpr auto kOwnWeightInfo = std::to_array<WeightInfo>({
    {"tokens", "tokens", 100},
    {"towers_2", "towers of two or more"},
    {"towers_3", "towers of three or more"},
    {"towers_4", "towers of four or more"},
    {"towers_5", "towers of five"},
    {"breeders", "those that are in the enemy's half"},
    {"breeding_room", "empty squares next to them"},
    {"mobility", "squares that towers attack, other than own ones"},
    {"token_advance", "ranks that single tokens have advanced"},
    {"tower_advance", "ranks that taller towers have advanced"},
    {"central", "towers at least two squares from every edge"},
    {"supported", "towers that their own side attacks"},
});
inline constexpr auto kWeightInfo = joined(kThreatWeightInfo, kOwnWeightInfo);

static_assert(kWeightInfo.size() == kWeightCount);

class Terms {
 public:
  template <class Add>
  static void terms(const State& state, Add& add) {
    std::array<SideAttacks<1>, 2> forces;
    for (const Side side : {kFirst, kSecond}) {
      forces[side] = side_terms(state, side, SideTerms{&add, side == state.mover ? 1 : -1});
    }
    threat_terms(forces, state.mover, 8, [&](int square) { return state.height(square); }, add);
  }

  static bool is_forced(const State& /*state*/) { return false; }

  // Each capture by the smallest lift that makes it, if the victim is the king, is undefended, or
  // has at least as many tokens as the lift.
  static void forcing_moves(const State& state, Moves& moves) {
    const Side side = state.mover;
    const Bits enemy = state.sides[other(side)];
    const Bits safe =
        state.king(other(side)) | ~attacks_of(state, other(side), [](Bits /*reach*/) {});
    for (const int from : SquaresOf(state.sides[side])) {
      const int height = state.height(from);
      Bits taken = 0;
      for (int count = 1; count <= std::max(height, 1); ++count) {
        Bits reach = count == 1 ? pawn_attacks(side, bit(from)) : state.new_power(from, count);
        if (height == 0) reach = neighbours(bit(from)) & safe;
        for (const int to : SquaresOf(reach & enemy & ~taken & (safe | state.above[count - 1]))) {
          moves.push_back(Lift::of(from, to, count));
        }
        taken |= reach;
      }
    }
    moves.sort_by([&](Lift move) { return move_score(state, move); });
  }

  static int move_score(const State& state, Lift move) {
    if (has(state.king(other(state.mover)), move.to)) return 16'000;
    if (has(state.sides[other(state.mover)], move.to))
      return 8192 + (1024 * state.height(move.to)) - (128 * move.count);
    return move.from == move.to ? 4096 : 0;
  }

 private:
  // All that `side` attacks. `visit` sees the reach of each tower taller than one.
  template <class Visit>
  static Bits attacks_of(const State& state, Side side, const Visit& visit) {
    Bits all =
        pawn_attacks(side, state.sides[side] & state.above[0]) | neighbours(state.king(side));
    for (const int from : SquaresOf(state.sides[side] & state.above[1])) {
      Bits reach = state.new_power(from, 2);
      if (has(state.above[2], from)) reach |= state.new_power(from, 3);
      if (has(state.above[3], from)) reach |= state.new_power(from, 4);
      visit(reach);
      all |= reach;
    }
    return all;
  }

  template <class Add>
  static SideAttacks<1> side_terms(const State& state, Side side, const Add& add) {
    const Bits own = state.sides[side];
    for (int n = 0; n < kTallest; ++n) {
      add(kTokens, count(own & state.above[n]));
      if (n > 0) add(kTowersOf2 + n - 1, count(own & state.above[n]));
    }
    add(kBreeders, count(state.breeders(side)));
    add(kBreedingRoom, count(neighbours(state.breeders(side)) & ~state.occupied()));
    add(kTokenAdvance, ranks_advanced(side, own & state.above[0] & ~state.above[1]));
    add(kTowerAdvance, ranks_advanced(side, own & state.above[1]));
    add(kCentral, count(own & kCentre));
    const Bits attacks =
        attacks_of(state, side, [&](Bits reach) { add(kMobility, count(reach & ~own)); });
    add(kSupported, count(attacks & own & state.above[0]));
    return {.pieces = own, .king = state.king(side), .attacks = {attacks}};
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::dual
