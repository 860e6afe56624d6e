#include "coordinator/config/node.h"
#include "coordinator/model/config.h"
#include "engine/records/book.h"
#include "engine/rules/turn.h"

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

void read_book(const Node& node, StartFrom& start) {
  const Node& book = node.at("book");
  if (node.find("position") != nullptr || node.find("moves") != nullptr) {
    book.fail("games start from a book or from a position and moves, not both");
  }
  start.book_file = book.file();
  if (const Node* plies = node.find("book_plies"))
    start.book_plies = static_cast<int>(plies->integer(0, kMostPlies));
}

}  // namespace

StartFrom read_start_from(const Node& root, const Game& game, bool explores_start) {
  // Without the key, only the rules can make the start unplayable.
  const Node absent{.where = (root.find("rules") != nullptr ? root.at("rules") : root).where};
  const Node& node = root.find("start_from") != nullptr ? root.at("start_from") : absent;
  node.allow_only({"random_plies", "random_among", "position", "moves", "book", "book_plies"});
  StartFrom start{.where = node.where};
  if (const Node* book = node.find("book"); book != nullptr && explores_start) {
    book->fail("spar openings explores from one position, not a book; --records tabulates a file");
  } else if (book != nullptr || node.find("book_plies") != nullptr) {
    read_book(node, start);
  }
  if (const Node* position = node.find("position")) {
    const std::string& text = position->text();
    start.position = located(position->where, [&] { return standard_position(game, text); });
  }
  const Node* moves = node.find("moves");
  if (moves != nullptr) start.moves = read_moves(*moves, *game.board(start.position));

  // A given start is played as it is, but exploring its lines needs games that differ.
  const bool given = start.book_file || moves != nullptr || node.find("position") != nullptr;
  start.random_plies = given && !explores_start ? 0 : game.info().random_plies;
  if (const Node* plies = node.find("random_plies")) {
    start.random_plies = static_cast<int>(plies->integer(0, 100));
    start.random_plies_at = plies->where;
    if (start.random_plies > 0 && !game.info().has_rules)
      plies->fail("UGI cannot list moves, so an external game has no random plies; use a book");
  }
  if (const Node* among = node.find("random_among")) {
    start.random_among = static_cast<int>(among->integer(2, 1000));
    if (!game.info().has_engine) among->fail("random_among needs a built-in engine for the game");
    if (start.random_plies == 0) among->fail("random_among has no effect without random_plies");
  }
  return start;
}

}  // namespace spar
