#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "coordinator/runs/openings/table.h"
#include "coordinator/runs/openings/trial.h"
#include "coordinator/stats/pairs.h"
#include "coordinator/views/figures.h"
#include "engine/base/words.h"

namespace spar {
namespace {

using Lines = std::vector<const OpeningLine*>;

std::string percent(std::optional<double> share) {
  return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
}

// A score from too few games for an interval would pass for a fact.
Row score_cells(const LineFigures& line) {
  if (!line.first_score95) return {"-", "-"};
  return {percent(line.first_score), fmt::format("{:.1f}", 100 * *line.first_score95)};
}

void append(Row& row, const Row& more) { row.insert(row.end(), more.begin(), more.end()); }

// Immediate wins come first, and immediate losses last. The rest go by their lowest likely score.
double lowest_likely_score(const OpeningLine& line) {
  if (line.result == win_for(line.mover)) return 2;
  if (line.result == win_for(other(line.mover))) return -3;
  if (!line.first_score) return -2;
  return for_mover(line.mover, *line.first_score) - line.first_score95.value_or(1);
}

class TreeText {
 public:
  TreeText(const OpeningTable& table, const TableLines& listed, int top)
      : table_(&table), top_(top) {
    std::map<std::optional<std::string>, std::size_t> faces;
    Lines replies;
    for (const OpeningLine* line : listed.all()) {
      // Faces are numbered as they first appear, which is in the order of the die.
      const auto face = faces.try_emplace(line->face, faces.size()).first->second;
      replies_[Turns(line->moves.begin(), line->moves.end() - 1)][face].push_back(line);
      if (line->moves.size() > 1) replies.push_back(line);
    }
    // A few moves below each are still too many for a deep tree.
    constexpr int kShallow = 3;
    if (const std::size_t most = 20 * top_;
        table.plies > kShallow && 0 < most && most < replies.size()) {
      std::ranges::sort(replies, std::greater(), &OpeningLine::popularity);
      fewest_games_ = replies[most]->popularity() + 1;
    }
  }

  std::string lines() {
    std::vector<Row> rows = {
        {"line", "games", "1-0", "draw", "0-1", "score", "±", "best play", "plies", "same as"}};
    if (table_->kind == TreeKind::kGrown) rows[0].insert(rows[0].begin() + 5, "fresh");
    if (table_->kind == TreeKind::kObserved) rows[0].insert(rows[0].begin() + 1, "played");
    add_below({}, nullptr, rows);
    if (shows_names_) rows[0].back() += ", or name";
    return table(rows, "<" + std::string(rows[0].size() - 2, '>') + "<");
  }

  [[nodiscard]] std::string order() const {
    constexpr std::array kOrders = {
        "Moves are ranked for the mover, by the low end of the interval",
        "The best move comes first, then those with the most games", "Common moves come first"};
    std::string text = kOrders.at(static_cast<std::size_t>(table_->kind));
    if (hides_lines_) text += fmt::format(", at most {} below a move", top_);
    if (fewest_games_ > 0)
      text += fmt::format(" and none with under {}", counted(fewest_games_, "game"));
    return text + (hides_lines_ ? " (--top 0 shows all)" : "");
  }

 private:
  void add_below(const Turns& line, const OpeningLine* parent, std::vector<Row>& rows) {
    for (auto& [face, replies] : replies_[line]) {
      std::ranges::stable_sort(replies, std::greater(),
                               [&](const OpeningLine* reply) { return merit(*reply); });
      for (std::size_t shown = 0; const OpeningLine* reply : replies) {
        if (parent != nullptr && top_ > 0 &&
            (shown == top_ || reply->popularity() < fewest_games_)) {
          hides_lines_ = true;
          continue;
        }
        ++shown;
        shows_names_ = shows_names_ || reply->name;
        rows.push_back(row_of(*reply, parent));
        add_below(reply->moves, reply, rows);
      }
    }
  }

  [[nodiscard]] std::pair<bool, double> merit(const OpeningLine& line) const {
    if (table_->kind == TreeKind::kFull) return {false, lowest_likely_score(line)};
    return {line.is_main, line.popularity()};
  }

  [[nodiscard]] Row row_of(const OpeningLine& line, const OpeningLine* parent) const {
    Row row = {std::string(2 * (line.moves.size() - 1), ' ') + line.moves.back()};
    for (const std::optional<std::int64_t> games : {line.played,
                                                    {line.games},
                                                    {line.first_wins},
                                                    {line.draws},
                                                    {line.second_wins},
                                                    line.fresh_games}) {
      if (games) row.push_back(with_commas(*games));
    }
    append(row, score_cells(line));
    std::string remark = line.same_as ? "= " + line_of(*line.same_as) : line_of(line.mirrors);
    if (line.result != Result::kUnfinished)
      remark = fmt::format("ends {}", result_text(line.result));
    if (line.name && (parent == nullptr || line.name != parent->name))
      append_word(remark, trim(line.eco.value_or("") + " " + *line.name));
    const bool has_value = line.first_score95 || table_->kind == TreeKind::kGrown;
    append(row, {has_value ? percent(line.best_play) : "-",
                 line.mean_plies ? fmt::format("{:.1f}", *line.mean_plies) : "-", remark});
    return row;
  }

  const OpeningTable* table_;
  std::size_t top_;
  std::int64_t fewest_games_ = 0;
  bool hides_lines_ = false;
  bool shows_names_ = false;
  std::map<Turns, std::map<std::size_t, Lines>> replies_;
};

std::string trial_text(const std::vector<OpeningLine>& trial) {
  std::vector<Row> rows = {
      {"ply", "main line", "fresh", "score", "±", "rival", "fresh", "score", "±"}};
  for (const OpeningLine& line : trial) {
    if (line.is_main) rows.push_back({std::to_string(line.moves.size())});
    append(rows.back(), {line.moves.back(), with_commas(line.fresh_games.value_or(0))});
    append(rows.back(), score_cells(line));
  }
  return table(rows, "><>>><>");
}

std::string advantage_text(const OpeningTable& table) {
  const TableStart& start = table.start;
  const bool is_grown = table.kind == TreeKind::kGrown;
  if (!start.first_score)
    return is_grown ? "undefined: too few distinct fresh games"
                    : "undefined: some lines have no game yet";
  std::string text = percent(start.first_score);
  if (start.first_score95) text += fmt::format(" ± {:.1f}", 100 * *start.first_score95);
  if (const auto elo = elo_of(*start.first_score)) text += fmt::format(" ({:+.1f} Elo)", *elo);
  text += fmt::format(", with {} draws", percent(start.draw_rate));
  if (is_grown && start.first_score95 == 0) return percent(start.first_score) + ", by force";
  return text + (is_grown
                     ? fmt::format(", in {}", counted(start.fresh_games.value_or(0), "fresh game"))
                     : fmt::format("; {} under best play", percent(start.best_play)));
}

std::string start_table(const OpeningTable& openings, const std::vector<Row>& notes) {
  const TableStart& start = openings.start;
  std::vector<Row> rows = {{"First player", advantage_text(openings)}};
  if (start.position) rows.push_back({"From", *start.position});
  if (!start.moves.empty()) rows.push_back({"After", line_of(start.moves)});
  if (const auto& main = openings.main_line; main && !main->empty())
    rows.push_back({"Main line", line_of(*main)});
  if (const auto games = openings.confirmed_at; games && *games < start.games) {
    rows.push_back(
        {"Confirmed", fmt::format("{}; main moves and scores are renewed at {}",
                                  *games > 0 ? "at " + counted(*games, "game") : "not yet",
                                  with_commas(next_checkpoint(start.games)))});
  }
  if (start.distinct_games < start.games) {
    rows.push_back(
        {"Distinct", fmt::format("{} of {}; repeats do not narrow the intervals",
                                 with_commas(start.distinct_games), counted(start.games, "game"))});
  }
  if (const int least = openings.min_games.value_or(1); least > 1)
    rows.push_back({"Pruned", fmt::format("moves that fewer than {} games made", least)});
  if (const std::int64_t lines = openings.line_count.value_or(0);
      lines > OpeningTree::kMostBranches) {
    rows.push_back(
        {"Lines", fmt::format("{}; the explorer has them all, and this table at most {}",
                              with_commas(lines), with_commas(OpeningTree::kMostBranches))});
  }
  rows.insert(rows.end(), notes.begin(), notes.end());
  return table(rows, "<");
}

}  // namespace

std::string table_text(const OpeningTable& openings, int top, const std::vector<Row>& notes) {
  const TableLines none;
  const TableLines& listed = openings.listed ? *openings.listed : none;
  TreeText tree(openings, listed, top);
  std::string text = tree.lines();
  std::string legend = fmt::format("Scores are the first player's, with 95% intervals, when {}. ",
                                   openings.continuation);
  if (openings.kind == TreeKind::kGrown) {
    if (listed.trial) text += "\n" + trial_text(*listed.trial);
    legend +=
        "They are from fresh games, which had no say in the choice of lines. Best play is the "
        "estimate that made that choice, so it flatters the moves that it chose.";
  } else {
    legend += fmt::format(
        "Best play is the value if both sides instead pick their best moves up to ply {}.",
        openings.plies);
  }
  return fmt::format("{}\n{}\n{}", text, wrapped(fmt::format("{} {}.", legend, tree.order())),
                     start_table(openings, notes));
}

}  // namespace spar
