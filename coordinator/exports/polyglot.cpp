#include "engine/games/chess/polyglot.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include <fmt/core.h>

#include "coordinator/exports/exports.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/figures.h"
#include "engine/records/polyglot_book.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

constexpr double kHeaviest = 65'535;

// A move that self-play explored: 1,000 for the best, and for another its share of the best one's
// games, falling to nothing as it trails by three points.
double explored_weight(const TreeMove& move, const TreeMoves& all) {
  constexpr double kWidestGap = 0.03;
  const auto main = std::ranges::find_if(
      all, [&](const TreeMove& other) { return other.is_main && other.ply == move.ply; });
  if (move.is_main) return 1000;
  if (main == all.end() || main->games == 0 || !move.best_play) return 0;
  const double gap = for_mover(move.mover, main->best_play.value_or(*move.best_play)) -
                     for_mover(move.mover, *move.best_play);
  const double share = static_cast<double>(move.games) / static_cast<double>(main->games);
  return std::floor(999 * std::min(share, 1.0) * std::clamp(1 - (gap / kWidestGap), 0.0, 1.0));
}

class PolyglotWriter {
 public:
  explicit PolyglotWriter(const StoredRun& run)
      : tree_(run.tree().moves_from), is_observed_(run.table()->kind == TreeKind::kObserved) {
    const auto board = run.game()->board(run.table()->opening().position);
    std::uint64_t key = chess::polyglot_key(*board);
    for (const std::string& turn : run.table()->start.moves) {
      const int move = read_turn(*board, turn);
      entries_.push_back({.key = key, .move = chess::polyglot_move(*board, move), .weight = 1});
      key = chess::polyglot_key_after(*board, move);
      board->play(move);
    }
    add_from(*board, key);
  }

  std::vector<PolyglotEntry> take_entries() { return std::move(entries_); }

 private:
  // A book has no plies, so a position has its moves of all of them. It needs the replies even to
  // a move without weight, which an opponent may make.
  void add_from(const Board& board, std::uint64_t key) {
    if (!seen_.insert(key).second) return;
    const TreeMoves moves = tree_(position_key(board));
    std::map<std::string, double> weights;  // Chess has no mirror images, so a turn names its move.
    double heaviest = kHeaviest;
    for (const TreeMove& move : moves) {
      double& weight = weights[move.turn];
      weight += is_observed_ ? static_cast<double>(move.half_points) : explored_weight(move, moves);
      heaviest = std::max(heaviest, weight);
    }
    for (const auto& [turn, weight] : weights) {
      const auto next = board.clone();
      const int move = read_turn(*next, turn);
      if (const auto scaled = static_cast<std::uint16_t>(std::ceil(weight * kHeaviest / heaviest));
          scaled > 0)
        entries_.push_back(
            {.key = key, .move = chess::polyglot_move(board, move), .weight = scaled});
      next->play(move);
      add_from(*next, chess::polyglot_key_after(board, move));
    }
  }

  TreeLookup tree_;
  bool is_observed_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<PolyglotEntry> entries_;
};

}  // namespace

std::string export_polyglot(const StoredRun& run, const Write& write) {
  if (!run.game()->info().is_chess)
    throw InputError(
        fmt::format("Polyglot books are for chess; for {}, use --format book", run.row().game));
  if (run.table() == nullptr) {
    throw InputError(fmt::format(
        "run {0} has no table of openings; make one with spar openings --run {0} --keep NAME",
        run.row().id));
  }
  std::vector<PolyglotEntry> entries;
  run.store().read_at_once([&] { entries = PolyglotWriter(run).take_entries(); });
  if (entries.empty()) throw InputError(fmt::format("run {} has no move for a book", run.row().id));
  std::string note = fmt::format("the book has {}", counted(std::ssize(entries), "move"));
  write(polyglot_bytes(std::move(entries)));
  return note;
}

}  // namespace spar
