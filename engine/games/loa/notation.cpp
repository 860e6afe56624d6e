// Positions follow PlayStrategy: 'L' is Black, and 'w' means that Black, the first player, moves.
#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/games/loa/rules.h"
#include "engine/rules/diagram.h"

namespace spar::loa {
namespace {

std::string_view colour(Side side) { return side == kFirst ? "Black" : "White"; }

// What the text of a move says. The short form, "Lb3", may leave the origin open.
struct MovePattern {
  Bits origins = ~Bits{0};
  int to = 0;
};

std::optional<MovePattern> read_pattern(std::string_view text) {
  if (text.size() < 3) return std::nullopt;
  const auto to = parse_square(text.substr(text.size() - 2));
  if (!to) return std::nullopt;
  text.remove_suffix(2);
  if (text.ends_with('-') || text.ends_with('x') || text.ends_with(':')) text.remove_suffix(1);

  const bool short_form = text.starts_with('l');
  if (short_form) text.remove_prefix(1);
  if (const auto from = parse_square(text)) return MovePattern{.origins = bit(*from), .to = *to};
  if (!short_form || text.size() > 1) return std::nullopt;
  if (text.empty()) return MovePattern{.to = *to};
  if (line_named(text[0]) == 0) return std::nullopt;
  return MovePattern{.origins = line_named(text[0]), .to = *to};
}

std::string why_illegal(const State& state, const Moves& legal, const MovePattern& pattern) {
  if (count(pattern.origins) > 1) {
    return fmt::format("no such piece of {} can reach {}", colour(state.mover),
                       square_text(pattern.to));
  }
  const int from = std::countr_zero(pattern.origins);
  if (!has(state.own, from)) {
    return fmt::format("{} is to move and has no piece on {}", colour(state.mover),
                       square_text(from));
  }
  std::vector<std::string> targets;
  for (const Move move : legal) {
    if (move != kPass && move.from() == from) targets.push_back(square_text(move.to()));
  }
  if (targets.empty()) return fmt::format("the piece on {} cannot move", square_text(from));
  std::ranges::sort(targets);
  return fmt::format("the piece on {} can go to {}", square_text(from), fmt::join(targets, ", "));
}

}  // namespace

std::string Rules::position_text(const State& state) {
  const std::array sides = {state.pieces_of(kFirst), state.pieces_of(kSecond)};
  return diagram_text(diagram_of(state.mover, sides, [](int /*square*/) { return 'L'; }));
}

State Rules::parse_position(std::string_view text) {
  const Diagram diagram = read_diagram(text, {.letters = "L"});
  std::array<Bits, 2> pieces{};
  for (int square = 0; square < kSquares; ++square) {
    for (const std::string& piece : diagram.towers[square])
      pieces[side_of_letter(piece[0])] |= bit(square);
  }
  for (const Side side : {kFirst, kSecond}) {
    if (pieces[side] == 0 || count(pieces[side]) > kMostPieces) {
      throw InputError(fmt::format("{} has {} pieces in the position; a side has 1 to {}",
                                   colour(side), count(pieces[side]), kMostPieces));
    }
  }
  return State::of(pieces[kFirst], pieces[kSecond], diagram.mover);
}

std::string Rules::move_text(const State& state, Move move) {
  if (move == kPass) return "pass";
  return square_text(move.from()) + (has(state.enemy, move.to()) ? 'x' : '-') +
         square_text(move.to());
}

std::string Rules::wire_text(const State& /*state*/, Move move) {
  return move == kPass ? "pass" : square_text(move.from()) + square_text(move.to());
}

// Whether a move captures follows from the board, so its separator is not held against it.
Move Rules::parse_move(const State& state, const Moves& legal, std::string_view text) {
  const std::string lower = lower_case(text);
  if (lower == "pass") {
    if (legal[0] == kPass) return kPass;
    throw InputError(fmt::format("illegal move 'pass': {} can move", colour(state.mover)));
  }
  const auto pattern = read_pattern(lower);
  if (!pattern) {
    throw InputError(fmt::format("{} is not a move; write b1-b3, c1xa3 or pass", quote(text)));
  }
  Move found = kPass;
  for (const Move move : legal) {
    if (move == kPass || move.to() != pattern->to || !has(pattern->origins, move.from())) continue;
    if (found != kPass) {
      throw InputError(fmt::format("ambiguous move {}: it could be {} or {}", quote(text),
                                   move_text(state, found), move_text(state, move)));
    }
    found = move;
  }
  if (found == kPass) {
    throw InputError(
        fmt::format("illegal move {}: {}", quote(text), why_illegal(state, legal, *pattern)));
  }
  return found;
}

}  // namespace spar::loa
