#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "engine/game/opening.h"
#include "engine/game/turn.h"
#include "engine/input/words.h"

namespace spar {
namespace {

// A list of turns, or one text with spaces between them.
std::string read_moves(const Node& node, Board& board) {
  std::string moves;
  for (const Node& item : node.kind == Node::Kind::kScalar ? std::span(&node, 1) : node.items()) {
    for (const std::string_view turn : split_words(item.text())) {
      play_and_write(board, located(item.where, [&] { return read_turn(board, turn); }), moves);
    }
  }
  return moves;
}

StartFrom read_given(const Node& node, const Game& game) {
  node.allow_only({"random_plies", "position", "moves"});
  StartFrom start;
  auto board = game.board("");
  if (const Node* position = node.find("position")) {
    const std::string usual = board->position_text();
    const std::string& text = position->text();
    board = located(position->where, [&] { return game.board(text); });
    if (board->position_text() != usual) start.position = board->position_text();
  }
  if (const Node* moves = node.find("moves")) start.moves = read_moves(*moves, *board);
  if (const Node* plies = node.find("random_plies")) {
    start.random_plies = static_cast<int>(plies->integer(0, 100));
  }
  return start;
}

}  // namespace

StartFrom read_start_from(const Node& root, const Game& game) {
  const Node* node = root.find("start_from");
  const StartFrom start = node == nullptr || node->entries().empty()
                              ? StartFrom{.random_plies = game.info().random_plies}
                              : read_given(*node, game);
  const Ending ending = open_game(game, {.position = start.position,
                                         .moves = start.moves,
                                         .random_plies = start.random_plies})
                            .board->ending();
  if (ending.over()) {
    const Node* rules = root.find("rules");
    const Node& culprit = node != nullptr ? *node : *(rules != nullptr ? rules : &root);
    culprit.fail(
        fmt::format("the game is over (by {}) before the players take over", ending.cause));
  }
  return start;
}

}  // namespace spar
