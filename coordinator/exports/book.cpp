#include <cmath>
#include <unordered_set>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "coordinator/exports/exports.h"
#include "coordinator/exports/pgn.h"
#include "coordinator/openings/table_json.h"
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

  // `estimate` gives the first player's expected score, and is asked only about a new position.
  template <class Estimate>
  void offer(const Opening& opening, const Estimate& estimate, const std::string& remark = "") {
    const auto board = open_game(*game_, opening).board;
    if (board->ending().over() || !seen_.insert(board->symmetric_hash()).second) return;
    const double score = estimate(*board);
    if (std::abs(score - 0.5) > margin_) return;
    empty_ = false;
    std::string line = opening.position.empty() ? "" : pgn_tag("FEN", opening.position);
    for (const auto& turn : numbered_turns(*game_, opening.position, opening.moves)) {
      append_word(line, turn);
    }
    append_word(line, fmt::format("{{{:.1f}%{}}} *\n", 100 * score, remark));
    (*write_)(line);
  }

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] bool empty() const { return empty_; }

 private:
  std::unique_ptr<Game> game_;
  double margin_;
  const Write* write_;
  std::unordered_set<std::uint64_t> seen_;
  bool empty_ = true;
};

// The full-length lines of a study, by the scores of their games.
void offer_lines(const Json& summary, double margin, BookWriter& book) {
  bool is_noisy = false;
  for (const Json& line : summary.at("lines")) {
    if (line.at("moves").size() != summary.at("plies") || line.at("first_score95").is_null())
      continue;
    const double half_width = line.at("first_score95");
    is_noisy = is_noisy || half_width > 2 * margin;
    book.offer(
        opening_of(summary, line.at("moves")),
        [&](const Board& /*board*/) { return line.at("first_score").get<double>(); },
        fmt::format(" +- {:.1f}", 100 * half_width));
  }
  if (is_noisy)
    spdlog::warn(
        "the lines' intervals are far wider than --margin, so luck chose many of them; play more "
        "games");
}

// The first player's chance, as the tuned engine sees it. The run's own scores would not do: only
// tuned weights are on the scale of winning chances.
double searched_chance(const Game& game, const Board& start) {
  const std::atomic<bool> never = false;
  const auto engine = game.engine(game.info().tuned_engine(), {.nodes = 2000}, steady_now);
  const auto board = start.clone();
  double sum = 0;
  const int faces = static_cast<int>(board->die().size());
  for (int face = 0; face < faces; ++face) {
    board->roll(face);
    sum += winning_chance(engine->choose(*board, {}, never).score);
  }
  return board->mover() == kFirst ? sum / faces : 1 - (sum / faces);
}

// Any other run's openings have only a game or two each, so a search must judge them.
void offer_opening(const PlayedGame& played, BookWriter& book) {
  Opening opening{.position = played.position};
  const auto turns = split_words(played.moves);
  for (const auto turn : std::span(turns).first(played.opening_plies))
    append_word(opening.moves, turn);
  book.offer(opening, [&](const Board& board) { return searched_chance(book.game(), board); });
}

}  // namespace

void export_book(const StoredRun& run, double margin, const Write& write) {
  run.require_rules();
  BookWriter book(run, margin, write);
  if (const Json summary = run.whole_summary(); summary.contains("lines")) {
    offer_lines(summary, margin, book);
  } else {
    run.for_each_game([&](const PlayedGame& played) { offer_opening(played, book); });
  }
  if (book.empty()) {
    throw InputError(
        fmt::format("no opening of run {} scores within {:g} points of 50%; "
                    "play more games, or raise --margin",
                    run.row().id, 100 * margin));
  }
}

}  // namespace spar
