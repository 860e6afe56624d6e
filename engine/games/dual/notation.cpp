// In a position T is a token and K a king.
#include <algorithm>

#include "engine/base/input_error.h"
#include "engine/games/dual/rules.h"
#include "engine/rules/diagram.h"

namespace spar::dual {

State Rules::start() { return parse_position("ttttkttt/tttttttt/8/8/8/8/TTTTTTTT/TTTTKTTT w"); }

std::string Rules::position_text(const State& state) {
  Diagram diagram{.mover = state.mover};
  for (const Side side : {kFirst, kSecond}) {
    for (const int square : SquaresOf(state.sides[side])) {
      const int height = state.height(square);
      diagram.towers[square].assign(std::max(height, 1),
                                    std::string(1, letter_for(side, height == 0 ? 'K' : 'T')));
    }
  }
  return diagram_text(diagram);
}

State Rules::parse_position(std::string_view text) {
  const Diagram diagram = read_diagram(text, {.letters = "TK", .tallest = kTallest});
  State state{.mover = diagram.mover};
  for (int square = 0; square < kSquares; ++square) {
    const auto& tower = diagram.towers[square];
    if (tower.empty()) continue;
    const bool king = letter_for(kFirst, tower[0][0]) == 'K';
    if (std::ranges::count(tower, tower[0]) != std::ssize(tower) || (king && tower.size() > 1)) {
      throw InputError("the tower on " + square_text(square) + " must be tokens of one side");
    }
    state.sides[side_of_letter(tower[0][0])] |= bit(square);
    state.set_height(square, king ? 0 : static_cast<int>(tower.size()));
  }
  if (count(state.king(state.mover)) > 1 || count(state.king(other(state.mover))) != 1) {
    throw InputError("each side needs exactly one king");
  }
  return state;
}

std::string Rules::move_text(const State& state, Lift move) {
  return lift_text(move, state.height(move.from));
}

Lift Rules::parse_move(const State& state, const Moves& legal, std::string_view text) {
  return parse_lift(text, legal, [&](int square) { return state.height(square); });
}

}  // namespace spar::dual
