#include "cli/text/openings_text.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/text/table.h"
#include "coordinator/figures.h"
#include "coordinator/stats/pairs.h"
#include "engine/input/words.h"

namespace spar {
namespace {

using Turns = std::vector<std::string>;
using Lines = std::vector<const Json*>;

std::string percent(const Json& share) {
  return share.is_null() ? "-" : fmt::format("{:.1f}%", 100 * share.get<double>());
}

std::string joined(const Json& turns) {
  return fmt::format("{}", fmt::join(turns.get<Turns>(), " "));
}

Row row_of(const Json& line) {
  const Json& moves = line.at("moves");
  const Json& interval = line.at("first_score95");
  const Json& plies = line.at("mean_plies");
  std::string also = joined(line.at("mirrors"));
  if (line.contains("same_as")) also = "= " + joined(line.at("same_as"));
  if (line.at("result") != "*") also = "ends " + line.at("result").get<std::string>();
  return {std::string(2 * (moves.size() - 1), ' ') + moves.back().get<std::string>(),
          with_commas(line.at("games")),
          with_commas(line.at("first_wins")),
          with_commas(line.at("draws")),
          with_commas(line.at("second_wins")),
          percent(line.at("first_score")),
          interval.is_null() ? "-" : fmt::format("{:.1f}", 100 * interval.get<double>()),
          percent(line.at("best_play")),
          plies.is_null() ? "-" : fmt::format("{:.1f}", plies.get<double>()),
          also};
}

class TreeRows {
 public:
  // Lines that were explored are ranked by their score for the side that chose them. In games that
  // were merely observed, that would put single lucky games first, so they go by their games.
  TreeRows(const Json& summary, int top) : top_(top), by_score_(summary.contains("run")) {
    std::map<std::string, std::size_t> faces;
    for (const char* list : {"lines", "transpositions"}) {
      for (const Json& line : summary.at(list)) {
        auto parent = line.at("moves").get<Turns>();
        parent.pop_back();
        // Faces are numbered as they first appear, which is in the order of the die.
        const auto face = faces.try_emplace(line.value("face", ""), faces.size()).first->second;
        replies_[parent][face].push_back(&line);
      }
    }
  }

  void add_below(const Turns& parent, std::vector<Row>& rows) {
    for (auto& [face, lines] : replies_[parent]) {
      std::ranges::stable_sort(lines, std::greater(),
                               [&](const Json* line) { return merit(*line); });
      const std::size_t shown =
          parent.empty() || top_ == 0 ? lines.size() : std::min(top_, lines.size());
      hides_lines_ = hides_lines_ || shown < lines.size();
      for (const Json* line : std::span(lines).first(shown)) {
        rows.push_back(row_of(*line));
        add_below(line->at("moves").get<Turns>(), rows);
      }
    }
  }

  [[nodiscard]] std::string order() const {
    std::string text =
        by_score_ ? "Best moves for the mover come first" : "Common moves come first";
    if (hides_lines_) text += fmt::format(", at most {} below a move (--top 0 shows all)", top_);
    return text;
  }

 private:
  [[nodiscard]] double merit(const Json& line) const {
    if (!by_score_) return line.at("games");
    if (line.at("first_score").is_null()) return -1;
    const double score = line.at("first_score");
    return line.at("mover") == "first" ? score : 1 - score;
  }

  std::size_t top_;
  bool by_score_;
  bool hides_lines_ = false;
  std::map<Turns, std::map<std::size_t, Lines>> replies_;
};

std::string advantage_text(const Json& start) {
  if (start.at("first_score").is_null()) return "undefined: some lines have no game yet";
  std::string text = percent(start.at("first_score"));
  if (const Json& interval = start.at("first_score95"); !interval.is_null()) {
    text += fmt::format(" ± {:.1f}", 100 * interval.get<double>());
  }
  if (const auto elo = elo_of(start.at("first_score"))) text += fmt::format(" ({:+.1f} Elo)", *elo);
  return text + fmt::format(", with {} draws; {} under best play", percent(start.at("draw_rate")),
                            percent(start.at("best_play")));
}

std::vector<Row> overview(const Json& summary) {
  const Json& start = summary.at("start");
  std::vector<Row> rows = {{"First player", advantage_text(start)}};
  if (!start.at("position").is_null()) rows.push_back({"From", start.at("position")});
  if (!start.at("moves").empty()) rows.push_back({"After", joined(start.at("moves"))});
  if (start.at("distinct_games") < start.at("games")) {
    rows.push_back({"Distinct", fmt::format("{} of {}; repeats do not narrow the intervals",
                                            with_commas(start.at("distinct_games")),
                                            counted(start.at("games"), "game"))});
  }
  for (const auto& [field, why] : {std::pair("unfinished_games", "without a result"),
                                   std::pair("games_from_elsewhere", "from another position")}) {
    const std::int64_t games = summary.value(field, std::int64_t{0});
    if (games > 0) rows.push_back({"Left out", fmt::format("{} {}", counted(games, "game"), why)});
  }
  return rows;
}

}  // namespace

std::string openings_text(const Json& summary, int top) {
  std::vector<Row> rows = {
      {"line", "games", "1-0", "draw", "0-1", "score", "±", "best play", "plies", "same as"}};
  TreeRows tree(summary, top);
  tree.add_below({}, rows);
  const std::string legend = fmt::format(
      "Scores are the first player's, with 95% intervals, when {}. Best play is the value if both "
      "sides instead pick their best moves up to ply {}. {}.",
      summary.at("continuation").get<std::string>(), summary.at("plies").get<int>(), tree.order());
  return fmt::format("{}\n{}\n{}", table(rows, "<>>>>>>>><"), wrapped(legend),
                     table(overview(summary), "<"));
}

}  // namespace spar
