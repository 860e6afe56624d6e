#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/game/weights.h"
#include "engine/loa/contact_terms.h"
#include "engine/loa/shape_terms.h"
#include "engine/loa/state.h"
#include "engine/random.h"

namespace spar::loa {

// The eight squares around `square` as bits 0 to 8, row by row; bit 4, the square itself, is clear.
constexpr unsigned surroundings(Bits pieces, int square) {
  const Bits ring = std::rotr(pieces & kWithin[square][1] & ~bit(square), square - 9);
  return static_cast<unsigned>((ring & 0x7) | ((ring >> 5) & 0x38) | ((ring >> 10) & 0x1c0));
}

// The groups that such surroundings form by themselves. A piece between two or more links them.
inline constexpr auto kLocalGroups = [] {
  std::array<std::uint8_t, 512> groups{};
  for (Bits index = 0; index < groups.size(); ++index) {
    Bits ring = (index & 0x7) | ((index & 0x38) << 5) | ((index & 0x1c0) << 10);
    for (; ring != 0; ring ^= group_of(lowest(ring), ring)) ++groups[index];
  }
  return groups;
}();

class Knowledge {
 public:
  static constexpr int kMoveSlots = kSquares * kSquares;

  explicit Knowledge(const Weights& weights) {
    std::copy_n(weights.begin(), kWeightCount, weights_.begin());
  }

  int evaluate(const State& state) {
    const Shape own = shape_of(state.own());
    const Shape enemy = shape_of(state.enemy());
    WeightedSum sum{.weights = weights_, .total = own.score - enemy.score};
    contact_terms(state, own.strays, enemy.strays, sum);
    return sum.total;
  }

  static void count_terms(const State& state, TermCounts add) {
    auto subtract = [&](int weight, int term) { add(weight, -term); };
    const int own_strays = shape_terms(state.own(), add);
    const int enemy_strays = shape_terms(state.enemy(), subtract);
    contact_terms(state, own_strays, enemy_strays, add);
  }

  static bool is_forced(const State& /*state*/) { return false; }

  // The captures that make or break a connection, judged by the squares next to the move.
  static void forcing_moves(const State& state, Moves& moves) {
    if (state.mobility.of(state.mover, Mobility::kCaptures) == 0) return;
    int kept = moves.size();
    const int first = kept;
    state.append_captures(moves);
    for (int i = first; i < moves.size(); ++i) {
      const Move move = moves[i];
      const Bits rest = state.own() ^ bit(move.from());
      const bool makes = kLocalGroups[surroundings(rest, move.to())] >
                         kLocalGroups[surroundings(rest, move.from())];
      const bool breaks = kLocalGroups[surroundings(state.enemy(), move.to())] > 1;
      moves[kept] = move;
      kept += makes || breaks ? 1 : 0;
    }
    moves.resize(kept);
  }

  // Moves towards the centre and captures come first.
  static int promise(const State& state, Move move) {
    constexpr int kPerRing = 256;
    constexpr int kCapture = 512;
    return (kPerRing * (ring_of(move.to()) - ring_of(move.from()))) +
           (has(state.enemy(), move.to()) ? kCapture : 0);
  }

  static int move_slot(Move move) { return move.code; }

 private:
  struct Shape {
    Bits pieces = 0;
    int score = 0;
    int strays = 0;
  };

  static constexpr int kCacheBits = 11;

  // The cache holds the pieces themselves, not a hash of them, so it never changes a result.
  Shape shape_of(Bits pieces) {
    Shape& shape = cache_[(pieces * kGoldenGamma) >> (64 - kCacheBits)];
    if (shape.pieces != pieces) {
      WeightedSum sum{.weights = weights_};
      const int strays = shape_terms(pieces, sum);
      shape = {.pieces = pieces, .score = sum.total, .strays = strays};
    }
    return shape;
  }

  std::array<int, kWeightCount> weights_{};
  std::array<Shape, 1 << kCacheBits> cache_{};
};

}  // namespace spar::loa
