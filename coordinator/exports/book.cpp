#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "coordinator/exports/exports.h"
#include "coordinator/exports/pgn.h"
#include "coordinator/runs/openings/table.h"
#include "coordinator/store/stored_run.h"
#include "engine/base/words.h"
#include "engine/search/position_scorer.h"

namespace spar {
namespace {

// Writes an opening a line, as move text that `start_from.book` reads.
class BookWriter {
 public:
  BookWriter(const StoredRun& run, double margin, const Write& write)
      : rules_(run.unusual_rules()),
        game_(make_uncapped_game(run.game()->info(), rules_)),
        weights_(game_->info().tuned_engine().weights),
        margin_(margin),
        write_(&write) {}

  // With the first player's score in its games, and half the width of that score's interval.
  void offer(const Opening& opening, double score, double half_width) {
    if (board_if_new(opening))
      write_if_even(opening, score, fmt::format(" +- {:.1f}", 100 * half_width));
  }

  // Judged by a search with tuned weights. The run's own scores would not do: only tuned weights
  // are on the scale of winning chances.
  void offer(const Opening& opening) {
    const auto board = board_if_new(opening);
    if (!board) return;
    PositionScorer scorer(game_->info(), rules_, weights_, {.nodes = 2000});
    const double chance = winning_chance(scorer.score(*board));
    write_if_even(opening, board->mover() == kFirst ? chance : 1 - chance, "");
  }

  [[nodiscard]] bool empty() const { return empty_; }

 private:
  std::unique_ptr<Board> board_if_new(const Opening& opening) {
    auto board = open_game(*game_, opening).board;
    if (board->ending().over() || !seen_.insert(board->symmetric_hash()).second) return nullptr;
    return board;
  }

  void write_if_even(const Opening& opening, double score, std::string_view remark) {
    if (std::abs(score - 0.5) > margin_) return;
    empty_ = false;
    std::string line = opening.position.empty() ? "" : pgn_tag("FEN", opening.position);
    for (const auto& turn : numbered_turns(*game_, opening.position, opening.moves)) {
      append_word(line, turn);
    }
    append_word(line, fmt::format("{{{:.1f}%{}}} *\n", 100 * score, remark));
    (*write_)(line);
  }

  RuleValues rules_;
  std::unique_ptr<Game> game_;
  Weights weights_;
  double margin_;
  const Write* write_;
  std::unordered_set<std::uint64_t> seen_;
  bool empty_ = true;
};

std::string first_turns(const PlayedGame& played, std::size_t plies) {
  std::string turns;
  std::string_view rest = played.moves;
  for (std::size_t ply = 0; ply < plies && !rest.empty(); ++ply)
    append_word(turns, take_word(rest));
  return turns;
}

// The full-length lines of a table. Their games judge them, unless those are too few, or many were
// cut short by max_plies, which draws a game however it stands.
void offer_lines(const StoredRun& run, const OpeningTable& table, const TableLines& tree,
                 double margin, BookWriter& book) {
  constexpr double kMostCutShort = 0.1;
  const std::size_t plies = table.plies;
  const std::size_t given = table.start.moves.size();
  std::unordered_map<std::string, double> cut_short;
  run.for_each_game([&](const PlayedGame& played) {
    if (played.ending == kByMaxPlies) ++cut_short[first_turns(played, given + plies)];
  });

  for (const OpeningLine& line : tree.lines) {
    if (line.moves.size() != plies || line.same_as) continue;
    const Opening opening = table.opening(line.moves);
    if (!line.first_score || !line.first_score95) {
      book.offer(opening);
      continue;
    }
    const double score = *line.first_score;
    const double half_width = *line.first_score95;
    if (half_width <= 2 * margin &&
        cut_short[opening.moves] <= kMostCutShort * static_cast<double>(line.games)) {
      book.offer(opening, score, half_width);
    } else if (std::abs(score - 0.5) <= margin + half_width) {
      // Even such games can rule a line out.
      book.offer(opening);
    }
  }
}

}  // namespace

void export_book(const StoredRun& run, double margin, const Write& write) {
  run.require_rules();
  BookWriter book(run, margin, write);
  const StoredSummary summary = read_summary(run.store(), run.row(), Extent::kWithLines);
  if (const auto* table = summary.results_as<OpeningTable>(); table != nullptr && table->tree) {
    offer_lines(run, *table, *table->tree, margin, book);
  } else {
    // These openings have only a game or two each, so a search must judge them.
    run.for_each_game([&](const PlayedGame& played) {
      book.offer({.position = played.position, .moves = first_turns(played, played.opening_plies)});
    });
  }
  if (book.empty()) {
    throw InputError(
        fmt::format("no opening of run {} scores within {:g} points of 50%; "
                    "play more games, or raise --margin",
                    run.row().id, 100 * margin));
  }
}

}  // namespace spar
