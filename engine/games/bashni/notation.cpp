// In a position M is a man and K a king. A capture lists its whole path: g5:e3:c5.
#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/games/bashni/rules.h"
#include "engine/rules/diagram.h"

namespace spar::bashni {
namespace {

using Path = std::vector<int>;

// The squares that a tower visits. The pass visits none.
Path path_of(Move move) {
  if (move == Move{}) return {};
  if (move.jumps() == 0) return {move.from(), move.to()};
  Path path = {move.from()};
  move.for_each_jump([&](int /*from*/, int to) { path.push_back(to); });
  return path;
}

// The squares alone decide the move, whatever stands between them.
std::optional<Path> read_path(std::string_view text) {
  Path path;
  if (text == "pass") return path;
  while (const auto square = parse_square(text.substr(0, 2))) {
    if (path.size() > kPiecesPerSide) break;
    path.push_back(*square);
    text.remove_prefix(2);
    if (text.empty() && path.size() >= 2) return path;
    if (text.find_first_of("-:x") == 0) text.remove_prefix(1);
  }
  return std::nullopt;
}

}  // namespace

State Rules::start() const {
  return parse_position("1m1m1m1m/m1m1m1m1/1m1m1m1m/8/8/M1M1M1M1/1M1M1M1M/M1M1M1M1 w");
}

std::string Rules::position_text(const State& state) {
  Diagram diagram{.mover = state.mover};
  for (const int square : SquaresOf(state.occupied())) {
    for (int depth = 0; depth < state.tower(square).height(); ++depth) {
      const Piece piece = state.tower(square).at(depth);
      diagram.towers[square].emplace_back(1,
                                          letter_for(side_of(piece), is_king(piece) ? 'K' : 'M'));
    }
  }
  return diagram_text(diagram);
}

State Rules::parse_position(std::string_view text) const {
  const Diagram diagram = read_diagram(text, {.letters = "MK", .tallest = 2 * kPiecesPerSide});
  State state{.mover = diagram.mover, .has_die = has_die_};
  std::array<int, 2> pieces{};
  for (int square = 0; square < kSquares; ++square) {
    Tower tower;
    for (const std::string& piece : diagram.towers[square]) {
      const Side side = side_of_letter(piece[0]);
      if ((file_of(square) + rank_of(square)) % 2 != 0)
        throw InputError(square_text(square) + " is a light square");
      if (++pieces[side] > kPiecesPerSide) throw InputError("a side has at most 12 pieces");
      tower.add_below(side | (letter_for(kFirst, piece[0]) == 'K' ? kCrown : 0));
    }
    if (!tower.empty()) state.put(square, tower);
  }
  state.victims = state.victims_of(state.mover);
  if (state.sides[other(state.mover)] == 0)
    throw InputError("the side that is not to move has no tower, and has lost");
  return state;
}

std::string Rules::move_text(const State& /*state*/, Move move) {
  if (move == Move{}) return "pass";
  std::string text = square_text(move.from());
  if (move.jumps() == 0) return text + '-' + square_text(move.to());
  move.for_each_jump([&](int /*from*/, int to) { text += ':' + square_text(to); });
  return text;
}

std::string_view Rules::objection(const State& /*state*/, const Moves& legal, int /*from*/,
                                  int /*to*/) {
  return legal[0].jumps() > 0 ? "A capture is compulsory, and goes on for as long as it can." : "";
}

Move Rules::parse_move(const State& state, const Moves& legal, std::string_view text) {
  const auto wanted = read_path(lower_case(text));
  if (!wanted)
    throw InputError(quote(text) + " is not a move; write c3-d4, or g5:e3:c5 for a capture");
  for (const Move move : legal) {
    if (move.from() == (wanted->empty() ? 0 : wanted->front()) && path_of(move) == wanted)
      return move;
  }
  constexpr int kMostShown = 8;
  std::vector<std::string> choices;
  for (const Move& move : std::span(legal).first(std::min(legal.size(), kMostShown)))
    choices.push_back(move_text(state, move));
  if (legal.size() > kMostShown) choices.emplace_back("...");
  throw InputError(fmt::format("illegal move {}: {} {}", quote(text),
                               legal[0].jumps() > 0 ? "capture is compulsory, by" : "the moves are",
                               fmt::join(choices, ", ")));
}

}  // namespace spar::bashni
