#include <cmath>
#include <ranges>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include "coordinator/exports/exports.h"
#include "coordinator/exports/pgn.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/figures.h"
#include "engine/base/words.h"
#include "engine/search/position_scorer.h"
#include "engine/search/score.h"

namespace spar {
namespace {

// Writes openings as `start_from.book` reads them, each position once.
class BookWriter {
 public:
  BookWriter(const StoredRun& run, const ExportOptions& options, const Write& write)
      : rules_(run.unusual_rules()),
        game_(make_uncapped_game(run.game()->info(), rules_)),
        options_(&options),
        write_(&write) {}

  [[nodiscard]] double margin() const { return options_->margin / 100; }
  [[nodiscard]] std::int64_t size() const { return size_; }

  // With the first player's score in its games, and half the width of that score's interval.
  void offer(const Opening& opening, double score, double half_width) {
    if (const auto board = board_if_new(opening))
      write_if_even(opening, *board, score, fmt::format(" +- {:.1f}", 100 * half_width));
  }

  // Judged by a search with tuned weights. The run's own scores would not do: only tuned weights
  // are on the scale of winning chances.
  void offer(const Opening& opening) {
    const auto board = board_if_new(opening);
    if (!board) return;
    PositionScorer scorer(game_->info(), rules_, weights_, {.nodes = 2000});
    const double chance = winning_chance(scorer.score(*board));
    write_if_even(opening, *board, for_mover(board->mover(), chance), "");
  }

  // With an engine's score for the side to move. The first score of a position stands.
  void offer_rated(const Opening& opening, int score, ScoreWindow window) {
    const auto board = board_if_new(opening);
    if (!board || std::abs(score) < window.low || std::abs(score) > window.high) return;
    const int lead = board->mover() == kFirst ? score : -score;
    write(opening, *board, fmt::format("{:+.2f}", lead / 100.0));
  }

 private:
  std::unique_ptr<Board> board_if_new(const Opening& opening) {
    auto board = open_game(*game_, opening).board;
    if (board->ending().over() || !seen_.insert(board->symmetric_hash()).second) return nullptr;
    return board;
  }

  void write_if_even(const Opening& opening, const Board& board, double score,
                     std::string_view remark) {
    if (std::abs(score - 0.5) <= margin())
      write(opening, board, fmt::format("{:.1f}%{}", 100 * score, remark));
  }

  void write(const Opening& opening, const Board& board, std::string_view comment) {
    ++size_;
    if (options_->format == "epd") {
      (*write_)(board.position_text() + "\n");
      return;
    }
    std::string moves;
    for (const auto& turn : numbered_turns(*game_, opening.position, opening.moves))
      append_word(moves, turn);
    append_word(moves, fmt::format("{{{}}} *", comment));
    if (options_->scores) {
      (*write_)(fmt::format("{}\n{}\n", tags_of(opening), wrapped(moves)));
    } else {
      (*write_)(fmt::format(
          "{}{}\n", opening.position.empty() ? "" : pgn_tag("FEN", opening.position) + " ", moves));
    }
  }

  // Other programs want the seven that the standard asks for.
  [[nodiscard]] std::string tags_of(const Opening& opening) const {
    std::string text;
    for (const std::string_view name : {"Event", "Site", "Date", "Round", "White", "Black"})
      text += pgn_tag(name, name == "Date" ? "????.??.??" : "?") + "\n";
    return text + pgn_tag("Result", "*") + "\n" + start_tags(game_->info(), "", opening.position);
  }

  RuleValues rules_;
  std::unique_ptr<Game> game_;
  Weights weights_ = game_->info().tuned_engine().weights;
  const ExportOptions* options_;
  const Write* write_;
  std::unordered_set<std::uint64_t> seen_;
  std::int64_t size_ = 0;
};

std::string first_turns(const PlayedGame& played, std::size_t plies) {
  std::string turns;
  std::string_view rest = played.moves;
  for (std::size_t ply = 0; ply < plies && !rest.empty(); ++ply)
    append_word(turns, take_word(rest));
  return turns;
}

Opening opening_of(const PlayedGame& played) {
  return {.position = played.position, .moves = first_turns(played, played.opening_plies)};
}

// The full-length lines of a table, or the leaves of one that grew. Their games judge them, unless
// those are too few, or many were cut short by max_plies, which draws a game however it stands.
void offer_lines(const StoredRun& run, const OpeningTable& table, BookWriter& book) {
  constexpr double kMostCutShort = 0.1;
  std::multiset<std::string> cut_short;
  run.for_each_game([&](const PlayedGame& played) {
    if (played.ending == kByMaxPlies)
      cut_short.insert(first_turns(played, table.start.moves.size() + table.plies) + " ");
  });

  std::vector<OpeningLine> lines;
  const std::uint64_t start = position_key(*open_game(*run.game(), table.opening()).board);
  run.store().read_at_once([&] {
    for_each_line(run.tree().moves_from, start, [&](const Turns& line, const TreeMove& move) {
      const bool is_end =
          table.kind == TreeKind::kGrown ? !move.goes_on : std::ssize(line) == table.plies;
      const MoveFacts& facts = move;
      if (is_end && !move.same_as) lines.push_back({facts, line});
    });
  });

  for (const OpeningLine& line : lines) {
    const Opening opening = table.opening(line.moves);
    if (!line.first_score || !line.first_score95) {
      book.offer(opening);
      continue;
    }
    const double score = *line.first_score;
    const double half_width = *line.first_score95;
    const auto cut = std::distance(cut_short.lower_bound(opening.moves + " "),
                                   cut_short.lower_bound(opening.moves + "!"));
    if (half_width <= 2 * book.margin() &&
        static_cast<double>(cut) <= kMostCutShort * static_cast<double>(line.games)) {
      book.offer(opening, score, half_width);
    } else if (std::abs(score - 0.5) <= book.margin() + half_width) {
      // Even such games can rule a line out.
      book.offer(opening);
    }
  }
}

// By the score of each game's first move, where the run's first player made it.
void offer_rated_openings(const StoredRun& run, ScoreWindow window, BookWriter& book) {
  const auto game = run.game();
  const auto others = run.config().players | std::views::drop(1);
  std::int64_t rated = 0;
  run.for_each_game([&](const PlayedGame& played) {
    if (played.scores.empty() || played.scores[0] == kNoScore) return;
    const bool is_first = (game->board(played.position)->mover() + played.opening_plies) % 2 == 0;
    const std::string& mover = is_first ? played.first : played.second;
    if (std::ranges::count(others, mover, &StoredConfig::Player::name) > 0) return;
    ++rated;
    book.offer_rated(opening_of(played), played.scores[0], window);
  });
  if (rated == 0) {
    throw InputError(
        fmt::format("no engine has scored the openings of run {}; play them in spar selfplay first",
                    run.row().id));
  }
}

}  // namespace

std::string export_book(const StoredRun& run, const ExportOptions& options, const Write& write) {
  if (std::isnan(options.margin) || options.margin < 0 || options.margin > 50)
    throw InputError("a book's margin is from 0 to 50");
  run.require_rules();
  BookWriter book(run, options, write);
  if (options.scores) {
    offer_rated_openings(run, *options.scores, book);
  } else if (const OpeningTable* table = run.table()) {
    offer_lines(run, *table, book);
  } else {
    // These openings have only a game or two each, so a search must judge them.
    run.for_each_game([&](const PlayedGame& played) { book.offer(opening_of(played)); });
  }
  if (book.size() > 0) return fmt::format("the book has {}", counted(book.size(), "opening"));
  throw InputError(
      options.scores
          ? fmt::format(
                "no opening of run {} has a lead of {} to {}; play more games, or widen --scores",
                run.row().id, options.scores->low, options.scores->high)
          : fmt::format("no opening of run {} scores within {:g} points of 50%; "
                        "play more games, or raise --margin",
                        run.row().id, options.margin));
}

}  // namespace spar
