#include <cmath>
#include <unordered_set>

#include <fmt/format.h>

#include "coordinator/exports/exports.h"
#include "coordinator/exports/pgn.h"
#include "coordinator/store/stored_run.h"
#include "engine/input/input_error.h"
#include "engine/input/words.h"

namespace spar {
namespace {

// Writes an opening a line, as move text that `start_from.book` reads.
class BookWriter {
 public:
  BookWriter(const StoredRun& run, double margin, const Write& write)
      : game_(run.game()), margin_(margin), write_(&write) {}

  // `score` is the first player's expected score.
  void offer(const Opening& opening, double score) {
    if (std::abs(score - 0.5) > margin_) return;
    const auto board = open_game(*game_, opening).board;
    if (board->ending().over() || !written_.insert(board->symmetric_hash()).second) return;
    std::string line = opening.position.empty() ? "" : pgn_tag("FEN", opening.position);
    for (const auto& turn :
         numbered_turns(opening.moves, game_->board(opening.position)->mover())) {
      append_word(line, turn);
    }
    append_word(line, fmt::format("{{{:.1f}%}} *\n", 100 * score));
    (*write_)(line);
  }

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] bool empty() const { return written_.empty(); }

 private:
  std::unique_ptr<Game> game_;
  double margin_;
  const Write* write_;
  std::unordered_set<std::uint64_t> written_;
};

// The full-length lines of a study, by the scores of their games.
void offer_lines(const Json& summary, BookWriter& book) {
  const Json& start = summary.at("start");
  for (const Json& line : summary.at("lines")) {
    if (line.at("moves").size() != summary.at("plies") || line.at("best_play").is_null()) continue;
    Opening opening{.position = start.at("position").is_null() ? "" : start.at("position")};
    for (const Json* turns : {&start.at("moves"), &line.at("moves")}) {
      for (const Json& turn : *turns) append_word(opening.moves, turn.get<std::string>());
    }
    book.offer(opening, line.at("best_play"));
  }
}

// Any other run's openings have a game or two each, so both players' first scores must judge them.
void offer_opening(const PlayedGame& played, BookWriter& book) {
  if (played.scores.size() < 2) return;
  Opening opening{.position = played.position};
  const auto turns = split_words(played.moves);
  for (const auto turn : std::span(turns).first(played.opening_plies)) {
    append_word(opening.moves, turn);
  }
  const double chance = winning_chance((played.scores[0] - played.scores[1]) / 2.0);
  const Side mover = open_game(book.game(), opening).board->mover();
  book.offer(opening, mover == kFirst ? chance : 1 - chance);
}

}  // namespace

void export_book(const StoredRun& run, double margin, const Write& write) {
  BookWriter book(run, margin, write);
  if (run.summary().contains("lines")) {
    offer_lines(run.summary(), book);
  } else {
    run.for_each_game([&](const PlayedGame& played) { offer_opening(played, book); });
  }
  if (book.empty()) {
    throw InputError(
        fmt::format("no opening of run {} is known to score within {:g} points of 50%; "
                    "play more games, or raise --margin",
                    run.row().id, 100 * margin));
  }
}

}  // namespace spar
