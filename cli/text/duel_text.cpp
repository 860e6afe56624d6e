#include "cli/text/duel_text.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "cli/text/board_text.h"
#include "engine/game/diagram.h"
#include "engine/input/words.h"

namespace spar {

std::string duel_help_text(const GameInfo& game, Side person) {
  std::vector<std::string> letters;
  letters.reserve(game.look.pieces.size());
  for (const Symbol& piece : game.look.pieces)
    letters.push_back(fmt::format("{} {}", letter_for(person, piece.letter), piece.meaning));
  const auto paragraph = [](std::string_view text) {
    return fmt::format("{}\n\n", trim(wrapped(text)));
  };
  return paragraph(fmt::format("{}: {}.", game.title, game.rules_source)) +
         paragraph(game.look.how_to_play) +
         paragraph(fmt::format(
             "You are {}, in {}: {}. Any tower is written top first.", game.look.colour_of(person),
             person == kFirst ? "capitals" : "small letters", fmt::join(letters, "; "))) +
         "Type a move, or one of: moves, hint, undo, board, help, resign, quit.\n";
}

std::string duel_board_text(const Board& board, Side person, bool with_colour) {
  std::string drawing = draw_position(board.position_text(), person == kSecond);
  if (!with_colour) return drawing;
  const std::size_t files = drawing.rfind('\n', drawing.size() - 2);
  std::string text;
  for (const char c : drawing.substr(0, files)) {
    if (std::isalpha(static_cast<unsigned char>(c)) != 0) {
      text += fmt::format("\x1b[1;{}m{}\x1b[0m", side_of_letter(c) == person ? 36 : 31, c);
    } else {
      text += c;
    }
  }
  return text + drawing.substr(files);
}

std::string roll_text(const Board& board, const Look& look) {
  if (!board.has_die()) return "";
  const std::string_view face = board.die()[board.face()].name;
  return fmt::format("{} ({})", face, meaning_of(look.faces, face[0]));
}

std::string legal_moves_text(const Board& board) {
  std::vector<std::string> moves(board.legal_count());
  for (int move = 0; move < board.legal_count(); ++move) moves[move] = board.move_text(move);
  std::ranges::sort(moves);
  return std::string(trim(wrapped(fmt::format("{}", fmt::join(moves, " ")))));
}

std::string duel_end_text(Ending ending, Side person) {
  constexpr std::array kOutcomes = {"The engine wins", "A draw", "You win"};
  std::string cause(ending.cause);
  std::ranges::replace(cause, '_', ' ');
  return fmt::format("{} by {}: {}", kOutcomes.at(half_points(ending.result, person)), cause,
                     result_text(ending.result));
}

}  // namespace spar
