#include "engine/games/bashni/moves.h"

#include "engine/base/input_error.h"

namespace spar::bashni {
namespace {

// Follows every capture of one tower. The towers are left alone: it is enough to know how many
// pieces each has lost so far.
class CaptureGenerator {
 public:
  CaptureGenerator(const State& state, Moves& moves) : state_(&state), moves_(&moves) {}

  void jump_from(int from) {
    const View view{.occupied = state_->occupied() ^ bit(from),
                    .enemy = state_->sides[other(state_->mover)]};
    go_on(Move::between(from, from), has(state_->kings, from), 0, view);
  }

 private:
  struct View {
    Bits occupied;
    Bits enemy;
  };

  // Adds the captures that extend `move`, and says whether there are any. None goes `back`.
  bool go_on(Move move, bool king, Bits back, View view) {
    const int from = move.to();
    const Bits reach = bishop_attacks(from, king ? view.occupied : ~Bits{0});
    const Bits victims = reach & view.enemy & ~back;
    if (victims == 0) return false;
    bool any = false;
    for (const Direction direction : kDiagonals) {
      const Bits victim = victims & kRays[direction][from];
      if (victim == 0) continue;
      const int jumped = std::countr_zero(victim);
      const Bits landings =
          slide(direction, jumped, king ? view.occupied : ~Bits{0}) & ~view.occupied;
      if (landings == 0) continue;
      any = true;
      ++taken_[jumped / 2];
      land(move, king, direction, landings, without_top(view, jumped));
      --taken_[jumped / 2];
    }
    return any;
  }

  // A capture must continue if it can from any of the landing squares.
  void land(Move move, bool king, Direction direction, Bits landings, View view) {
    bool goes_on = false;
    for (const int to : SquaresOf(landings)) {
      const bool crowned = king || has(last_rank(state_->mover), to);
      goes_on = go_on(move.then_jump(to), crowned, kRays[opposite(direction)][to], view) || goes_on;
    }
    if (goes_on) return;
    for (const int to : SquaresOf(landings)) {
      if (moves_->size() + 1 == Moves::kCapacity)
        throw InputError("a position has over 2,047 ways to capture");
      moves_->push_back(move.then_jump(to));
    }
  }

  [[nodiscard]] View without_top(View view, int square) const {
    const Tower rest{state_->tower(square).word >> (2 * taken_[square / 2])};
    if (rest.empty()) view.occupied ^= bit(square);
    if (rest.empty() || side_of(rest.at()) == state_->mover) view.enemy ^= bit(square);
    return view;
  }

  const State* state_;
  Moves* moves_;
  std::array<std::uint8_t, kSquares / 2> taken_{};
};

}  // namespace

void append_captures(const State& state, Moves& moves) {
  // A man needs a victim next to it, and an empty square behind that.
  Bits jumpers = state.kings;
#pragma GCC unroll 4
  for (const Direction direction : kDiagonals)
    jumpers |= step(direction, step(direction, ~state.occupied()) & state.victims);
  CaptureGenerator generator(state, moves);
  for (const int from : SquaresOf(jumpers & state.sides[state.mover])) generator.jump_from(from);
}

}  // namespace spar::bashni
