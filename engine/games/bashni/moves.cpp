#include "engine/games/bashni/moves.h"

#include <optional>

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
    go_on(Move{.captures = true}.then(from), has(state_->kings, from), std::nullopt, view);
  }

 private:
  struct View {
    Bits occupied;
    Bits enemy;
  };

  // Adds the captures that extend `move`, and says whether there are any.
  bool go_on(const Move& move, bool king, std::optional<Direction> came, View view) {
    const auto reach = [&](Direction direction, int from) {
      return king ? slide(direction, from, view.occupied) : step(direction, bit(from));
    };
    bool any = false;
    for (const Direction direction : kDiagonals) {
      const Bits victim = reach(direction, move.to()) & view.enemy;
      if (victim == 0 || came == opposite(direction)) continue;
      const int jumped = std::countr_zero(victim);
      const Bits landings = reach(direction, jumped) & ~view.occupied;
      if (landings == 0) continue;
      any = true;
      ++taken_[jumped];
      land(move, king, direction, landings, without_top(view, jumped));
      --taken_[jumped];
    }
    return any;
  }

  // A capture must continue if it can from any of the landing squares.
  void land(const Move& move, bool king, Direction direction, Bits landings, View view) {
    bool goes_on = false;
    for (const int to : SquaresOf(landings)) {
      const bool crowned = king || has(last_rank(state_->mover), to);
      goes_on = go_on(move.then(to), crowned, direction, view) || goes_on;
    }
    if (goes_on) return;
    for (const int to : SquaresOf(landings)) {
      if (moves_->size() + 1 == Moves::kCapacity)
        throw InputError("a position has over 2,047 ways to capture");
      moves_->push_back(move.then(to));
    }
  }

  [[nodiscard]] View without_top(View view, int square) const {
    const bool gone = taken_[square] == state_->towers.height(square);
    if (gone) view.occupied ^= bit(square);
    if (gone || side_of(state_->towers.at(square, taken_[square])) == state_->mover)
      view.enemy ^= bit(square);
    return view;
  }

  const State* state_;
  Moves* moves_;
  std::array<std::uint8_t, kSquares> taken_{};
};

}  // namespace

void append_moves(const State& state, Moves& moves) {
  const Bits own = state.sides[state.mover];
  if (const Bits victims = state.victims(state.mover); victims != 0) {
    CaptureGenerator jumper(state, moves);
    for (const int from : SquaresOf(own & (state.kings | neighbours(victims))))
      jumper.jump_from(from);
    return;
  }
  for (const int from : SquaresOf(own)) {
    const Bits targets = has(state.kings, from) ? bishop_attacks(from, state.occupied())
                                                : pawn_attacks(state.mover, bit(from));
    for (const int to : SquaresOf(targets & ~state.occupied()))
      moves.push_back(Move{}.then(from).then(to));
  }
}

}  // namespace spar::bashni
