#include <fmt/core.h>

#include "coordinator/config/node.h"
#include "coordinator/config/sections.h"
#include "coordinator/model/config.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/protocol/genfens.h"
#include "engine/records/book.h"
#include "engine/rules/turn.h"
#include "engine/search/score.h"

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

// True or false, or the engine's own further words.
void read_genfens(const Node& node, StartFrom& start) {
  start.genfens = truth_of(node.text()).value_or(true);
  if (truth_of(node.text())) return;
  for (const std::string_view word : split_words(node.text()))
    append_word(start.genfens_words, word);
  located(node.where, [&] { check_genfens_words(start.genfens_words); });
}

// The keys by which the first player's engine makes or chooses the openings.
void read_engines_choice(const Node& node, const Game& game, bool explores_start,
                         StartFrom& start) {
  if (const Node* genfens = node.find("genfens")) read_genfens(*genfens, start);
  if (const Node* scores = node.find("scores")) start.scores = read_scores(*scores);
  if (start.needs_workers() && explores_start) {
    node.at(start.genfens ? "genfens" : "scores")
        .fail("spar openings measures every line as it is, so no engine may choose among them");
  }
  if (!start.genfens) return;
  if (game.has_die()) node.at("genfens").fail("genfens is for games without a die");
  for (const char* key : {"book", "position", "moves", "random_plies", "random_among"}) {
    if (const Node* other = node.find(key))
      other->fail(
          fmt::format("with genfens the engine makes the whole opening; leave out {}", key));
  }
  start.random_plies = 0;
  start.starts = 1;
}

}  // namespace

ScoreWindow read_scores(const Node& node) {
  if (node.kind != Node::Kind::kList || node.items().size() != 2)
    node.fail(
        "scores are [LOW, HIGH], the least and the most lead for either side, as in [0, 300]");
  if (node.items()[0].text().starts_with('-'))
    node.fail("scores are a lead for either side, so they begin at 0, as in [0, 300]");
  const ScoreWindow window{.low = static_cast<int>(node.items()[0].integer(0, kMaxEvaluation)),
                           .high = static_cast<int>(node.items()[1].integer(0, kMaxEvaluation))};
  if (window.low > window.high) node.fail("the lower of the scores comes first");
  return window;
}

StartFrom read_start_from(const Node& root, const Game& game, bool explores_start) {
  // Without the key, only the rules can make the start unplayable.
  const Node absent{.where = (root.find("rules") != nullptr ? root.at("rules") : root).where};
  const Node& node = root.find("start_from") != nullptr ? root.at("start_from") : absent;
  node.allow_only({"random_plies", "random_among", "position", "moves", "book", "book_plies",
                   "genfens", "scores"});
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
  if (!given && !explores_start) start.starts = game.start_count();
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
  read_engines_choice(node, game, explores_start, start);
  return start;
}

}  // namespace spar
