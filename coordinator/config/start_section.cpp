#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "engine/game/opening.h"
#include "engine/game/turn.h"
#include "engine/records/book.h"

namespace spar {
namespace {

// A list of turns, or one text with spaces between them.
std::string read_moves(const Node& node, Board& board) {
  std::string moves;
  for (const Node& item : node.kind == Node::Kind::kScalar ? std::span(&node, 1) : node.items()) {
    for (const std::string_view turn : split_turns(item.text())) {
      play_and_write(board, located(item.where, [&] { return read_turn(board, turn); }), moves);
    }
  }
  return moves;
}

std::shared_ptr<const Book> read_book(const Node& node, const Game& game) {
  const Node& book = node.at("book");
  if (node.find("position") != nullptr || node.find("moves") != nullptr) {
    book.fail("games start from a book or from a position and moves, not both");
  }
  const Node* plies = node.find("book_plies");
  return std::make_shared<Book>(
      game, book.file(),
      plies == nullptr ? kMostPlies : static_cast<int>(plies->integer(0, kMostPlies)));
}

StartFrom read_given(const Node& node, const Game& game, bool is_study) {
  node.allow_only({"random_plies", "random_among", "position", "moves", "book", "book_plies"});
  StartFrom start;
  if (const Node* book = node.find("book"); book != nullptr && is_study) {
    book->fail("spar openings explores from one position, not a book; --records tabulates a file");
  } else if (book != nullptr || node.find("book_plies") != nullptr) {
    start.book = read_book(node, game);
    start.book_file = node.at("book").file().path;
  }
  if (const Node* position = node.find("position")) {
    const std::string& text = position->text();
    start.position = located(position->where, [&] { return standard_position(game, text); });
  }
  const Node* moves = node.find("moves");
  if (moves != nullptr) start.moves = read_moves(*moves, *game.board(start.position));

  // A given start is meant to be played as it is, but a study of its lines needs games that differ.
  const bool given = start.book || moves != nullptr || node.find("position") != nullptr;
  start.random_plies = given && !is_study ? 0 : game.info().random_plies;
  if (const Node* plies = node.find("random_plies")) {
    start.random_plies = static_cast<int>(plies->integer(0, 100));
    if (start.random_plies > 0 && !game.info().knows_rules())
      plies->fail("UGI cannot list moves, so an external game has no random plies; use a book");
  }
  if (const Node* among = node.find("random_among")) {
    start.random_among = static_cast<int>(among->integer(2, 1000));
    if (start.random_plies == 0) among->fail("random_among has no effect without random_plies");
  }
  return start;
}

}  // namespace

StartFrom read_start_from(const Node& root, const Game& game, std::string_view kind) {
  const Node* node = root.find("start_from");
  if (const Node* short_name = root.find("start")) {
    if (node != nullptr) short_name->fail("start is another name for start_from; give only one");
    node = short_name;
  }
  const Node absent;
  const StartFrom start =
      read_given(node != nullptr ? *node : absent, game, kind == OpeningsSettings::kKind);
  const Opening sample{
      .position = start.position, .moves = start.moves, .random_plies = start.random_plies};
  if (const Ending ending = open_game(game, sample).board->ending(); ending.over()) {
    if (node == nullptr) node = &root.at("rules");
    node->fail(fmt::format("the game is over (by {}) before the players take over", ending.cause));
  }
  return start;
}

}  // namespace spar
