#include "engine/base/input_error.h"
#include "engine/games/shatranj/rules.h"
#include "engine/rules/diagram.h"

namespace spar::shatranj {
namespace {

constexpr std::string_view kLetters = "PRNAFK";

}  // namespace

State Rules::start() { return parse_position("rnakfanr/pppppppp/8/8/8/8/PPPPPPPP/RNAKFANR w"); }

std::string Rules::position_text(const State& state) {
  const auto letter_at = [&](int square) { return kLetters[state.kind_at(square)]; };
  return diagram_text(diagram_of(state.mover, state.sides, letter_at));
}

State Rules::parse_position(std::string_view text) {
  const Diagram diagram = read_diagram(text, {.letters = kLetters});
  State state{.mover = diagram.mover};
  for (int square = 0; square < kSquares; ++square) {
    for (const std::string& piece : diagram.towers[square]) {
      state.sides[side_of_letter(piece[0])] |= bit(square);
      state.kinds[kLetters.find(letter_for(kFirst, piece[0]))] |= bit(square);
    }
  }
  const Side waiter = other(state.mover);
  if (count(state.sides[kFirst]) > kMostPieces || count(state.sides[kSecond]) > kMostPieces) {
    throw InputError("a side has at most 16 pieces");
  }
  if (count(state.king(state.mover)) > 1 || count(state.king(waiter)) != 1)
    throw InputError("each side needs exactly one king");
  if (state.sides[waiter] == state.king(waiter))
    throw InputError("the side that is not to move has a bare king, and has lost");
  if ((state.kinds[kPawn] & (kRank1 | kRank8)) != 0)
    throw InputError("a pawn cannot stand on the first or last rank");
  return state;
}

std::string Rules::move_text(const State& /*state*/, Lift move) { return lift_text(move, 1); }

Lift Rules::parse_move(const State& /*state*/, const Moves& legal, std::string_view text) {
  return parse_lift(text, legal, [](int /*square*/) { return 1; });
}

}  // namespace spar::shatranj
