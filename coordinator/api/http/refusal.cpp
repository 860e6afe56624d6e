#include "coordinator/api/http/refusal.h"

#include <fmt/core.h>

#include "coordinator/api/http/gesture.h"

namespace spar {
namespace {

bool has_move_along(const Board& board, std::span<const int> path) {
  for (int move = 0; move < board.legal_count(); ++move) {
    const std::vector<int> its = gesture_of(board.move_text(move)).path;
    if (std::ranges::mismatch(path, its).in1 == path.end()) return true;
  }
  return false;
}

bool would_another_face_allow(const Board& board, std::span<const int> path) {
  const auto rolled = board.clone();
  for (int face = 0; face < std::ssize(board.die()); ++face) {
    rolled->roll(face);
    if (has_move_along(*rolled, path)) return true;
  }
  return false;
}

std::string_view objection_to(const Board& board, std::span<const int> path) {
  if (path.size() > 1) return board.objection(path[0], path[1]);
  for (int to = 0; to < kSquares; ++to) {
    if (const std::string_view why = board.objection(path[0], to); !why.empty()) return why;
  }
  return "";
}

}  // namespace

std::optional<std::string> why_refused(const Board& board, const Presentation& presentation,
                                       std::span<const int> path) {
  const Diagram diagram = board.diagram();
  const auto& tower = diagram.towers[path[0]];
  if (tower.empty() || tower[0][0] == kGap) return "There is no piece on that square.";
  const char letter = tower[0][0];
  if (side_of_letter(letter) != board.mover()) {
    return fmt::format("That {} is {}'s.", tower.size() > 1 ? "tower" : "piece",
                       presentation.colour_of(other(board.mover())));
  }
  if (has_move_along(board, path)) return std::nullopt;
  if (const std::string_view why = objection_to(board, path); !why.empty()) return std::string(why);
  if (would_another_face_allow(board, path)) {
    return fmt::format("The die does not allow it: {}.",
                       meaning_of(presentation.faces, board.die()[board.face()].name[0]));
  }
  const Symbol& piece =
      *std::ranges::find(presentation.pieces, letter_for(kFirst, letter), &Symbol::letter);
  return fmt::format("It cannot {}. A {} {}.", path.size() > 1 ? "go there" : "move now",
                     piece.meaning, piece.moves);
}

}  // namespace spar
