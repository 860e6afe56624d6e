#include <fmt/format.h>

#include "coordinator/runs/openings/table.h"
#include "coordinator/stats/pairs.h"
#include "coordinator/views/figures.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::string percent(std::optional<double> share) {
  return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
}

std::string turns_text(const Turns& turns) { return fmt::format("{}", fmt::join(turns, " ")); }

Row line_row(const OpeningLine& line) {
  // A score from too few games for an interval would pass for a fact.
  const auto& interval = line.first_score95;
  std::string also = line.same_as ? "= " + turns_text(*line.same_as) : turns_text(line.mirrors);
  if (line.result != Result::kUnfinished) also = fmt::format("ends {}", result_text(line.result));
  return {std::string(2 * (line.moves.size() - 1), ' ') + line.moves.back(),
          with_commas(line.games),
          with_commas(line.first_wins),
          with_commas(line.draws),
          with_commas(line.second_wins),
          interval ? percent(line.first_score) : "-",
          interval ? fmt::format("{:.1f}", 100 * *interval) : "-",
          interval ? percent(line.best_play) : "-",
          line.mean_plies ? fmt::format("{:.1f}", *line.mean_plies) : "-",
          also};
}

class TreeRows {
 public:
  TreeRows(const OpeningTable& openings, LineOrder order, int top)
      : top_(top), by_score_(order == LineOrder::kByScore) {
    std::map<std::optional<std::string>, std::size_t> faces;
    for (const OpeningLine* line : openings.all_lines()) {
      // Faces are numbered as they first appear, which is in the order of the die.
      const auto face = faces.try_emplace(line->face, faces.size()).first->second;
      replies_[Turns(line->moves.begin(), line->moves.end() - 1)][face].push_back(line);
    }
  }

  void add_below(const Turns& parent, std::vector<Row>& rows) {
    for (auto& [face, lines] : replies_[parent]) {
      std::ranges::stable_sort(lines, std::greater(),
                               [&](const OpeningLine* line) { return merit(*line); });
      const std::size_t shown =
          parent.empty() || top_ == 0 ? lines.size() : std::min(top_, lines.size());
      hides_lines_ = hides_lines_ || shown < lines.size();
      for (const OpeningLine* line : std::span(lines).first(shown)) {
        rows.push_back(line_row(*line));
        add_below(line->moves, rows);
      }
    }
  }

  [[nodiscard]] std::string order() const {
    std::string text = by_score_ ? "Moves are ranked for the mover, by the low end of the interval"
                                 : "Common moves come first";
    if (hides_lines_) text += fmt::format(", at most {} below a move (--top 0 shows all)", top_);
    return text;
  }

 private:
  // Immediate wins come first, and immediate losses last. The rest go by their lowest likely score.
  [[nodiscard]] double merit(const OpeningLine& line) const {
    if (!by_score_) return static_cast<double>(line.games);
    if (line.result == win_for(line.mover)) return 2;
    if (line.result == win_for(other(line.mover))) return -3;
    if (!line.first_score) return -2;
    const double score = line.mover == kFirst ? *line.first_score : 1 - *line.first_score;
    return score - line.first_score95.value_or(1);
  }

  std::size_t top_;
  bool by_score_;
  bool hides_lines_ = false;
  std::map<Turns, std::map<std::size_t, std::vector<const OpeningLine*>>> replies_;
};

std::string advantage_text(const TableStart& start) {
  if (!start.first_score) return "undefined: some lines have no game yet";
  std::string text = percent(start.first_score);
  if (start.first_score95) text += fmt::format(" ± {:.1f}", 100 * *start.first_score95);
  if (const auto elo = elo_of(*start.first_score)) text += fmt::format(" ({:+.1f} Elo)", *elo);
  return text + fmt::format(", with {} draws; {} under best play", percent(start.draw_rate),
                            percent(start.best_play));
}

std::string start_table(const TableStart& start, const std::vector<Row>& notes) {
  std::vector<Row> rows = {{"First player", advantage_text(start)}};
  if (start.position) rows.push_back({"From", *start.position});
  if (!start.moves.empty()) rows.push_back({"After", turns_text(start.moves)});
  if (start.distinct_games < start.games) {
    rows.push_back(
        {"Distinct", fmt::format("{} of {}; repeats do not narrow the intervals",
                                 with_commas(start.distinct_games), counted(start.games, "game"))});
  }
  rows.insert(rows.end(), notes.begin(), notes.end());
  return table(rows, "<");
}

}  // namespace

std::string table_text(const OpeningTable& openings, LineOrder order, int top,
                       const std::vector<Row>& notes) {
  std::vector<Row> rows = {
      {"line", "games", "1-0", "draw", "0-1", "score", "±", "best play", "plies", "same as"}};
  TreeRows tree(openings, order, top);
  tree.add_below({}, rows);
  const std::string legend = fmt::format(
      "Scores are the first player's, with 95% intervals, when {}. Best play is the value if both "
      "sides instead pick their best moves up to ply {}. {}.",
      openings.continuation, openings.plies, tree.order());
  return fmt::format("{}\n{}\n{}", table(rows, "<>>>>>>>><"), wrapped(legend),
                     start_table(openings.start, notes));
}

}  // namespace spar
