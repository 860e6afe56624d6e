#include "engine/game/turn.h"

#include <fmt/core.h>

#include "engine/input/input_error.h"
#include "engine/input/names.h"
#include "engine/input/words.h"
#include "engine/random.h"

namespace spar {

int find_face(Die die, std::string_view name) {
  for (int face = 0; face < std::ssize(die); ++face) {
    if (lower_case(die[face].name) == lower_case(name)) return face;
  }
  throw InputError(unknown_name("face", name, names_of(die)));
}

void roll_die(Board& board, std::uint64_t seed) {
  const Die die = board.die();
  if (die.size() == 1) return;
  int sides = 0;
  for (const Face& face : die) sides += face.sides;
  int side = Random(derive(derive(seed, "dice"), board.ply())).below(sides);
  int face = 0;
  while (side >= die[face].sides) side -= die[face++].sides;
  board.roll(face);
}

void play_and_write(Board& board, int move, std::string& turns) {
  const Die die = board.die();
  append_word(turns, die.size() == 1
                         ? board.move_text(move)
                         : fmt::format("{}/{}", die[board.face()].name, board.move_text(move)));
  board.play(move);
}

std::vector<std::string_view> split_turns(std::string_view text) {
  std::vector<std::string_view> turns;
  for (std::string_view word : split_words(text)) {
    if (is_digit(word[0])) word.remove_prefix(word.rfind('.') + 1);
    if (!word.empty()) turns.push_back(word);
  }
  return turns;
}

int read_turn(Board& board, std::string_view turn) {
  if (const Ending ending = board.ending(); ending.over()) {
    throw InputError(fmt::format("{} comes after the end of the game ({} by {})", quote(turn),
                                 result_text(ending.result), ending.cause));
  }
  if (board.die().size() == 1) return board.find_move(turn);
  const std::size_t slash = turn.find('/');
  if (slash == std::string_view::npos) {
    throw InputError(fmt::format("{} lacks its roll; write FACE/MOVE", quote(turn)));
  }
  board.roll(find_face(board.die(), turn.substr(0, slash)));
  return board.find_move(turn.substr(slash + 1));
}

}  // namespace spar
