#include "engine/rules/turn.h"

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/base/random.h"
#include "engine/base/words.h"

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
  board.roll(Random(derive(derive(seed, "dice"), board.ply())).below(static_cast<int>(die.size())));
}

std::string roll_prefix(const Board& board) {
  return board.has_die() ? fmt::format("{}/", board.die()[board.face()].name) : "";
}

void play_and_write(Board& board, int move, std::string& turns) {
  append_word(turns, roll_prefix(board) + board.move_text(move));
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
  if (!board.has_die()) return board.find_move(turn);
  const std::size_t slash = turn.find('/');
  if (slash == std::string_view::npos) {
    throw InputError(fmt::format("{} lacks its roll; write FACE/MOVE", quote(turn)));
  }
  board.roll(find_face(board.die(), turn.substr(0, slash)));
  return board.find_move(turn.substr(slash + 1));
}

void play_through(Board& board, std::span<const std::string_view> turns) {
  for (const std::string_view turn : turns) {
    if (board.ply() == kMostPlies) throw InputError("the game has too many moves");
    board.play_on();
    board.play(
        located({fmt::format("ply {}", board.ply() + 1)}, [&] { return read_turn(board, turn); }));
  }
}

}  // namespace spar
