#include "coordinator/runs/openings/table.h"
#include "coordinator/views/json_fields.h"

namespace spar {

static auto json_names(Side /*side*/) { return std::array{side_name(kFirst), side_name(kSecond)}; }

static auto json_names(Result /*result*/) {
  using enum Result;
  return std::array{result_text(kSecondWins), result_text(kDraw), result_text(kFirstWins),
                    result_text(kUnfinished)};
}

static auto json_names(TreeKind /*kind*/) {
  return std::array<std::string_view, 3>{"full", "grown", "observed"};
}

static void map_figures(LineFigures& figures, JsonFields& field) {
  field("games", figures.games);
  field("distinct_games", figures.distinct_games);
  field("first_wins", figures.first_wins);
  field("draws", figures.draws);
  field("second_wins", figures.second_wins);
  field.if_present("fresh_games", figures.fresh_games);
  field("first_score", figures.first_score);
  field("first_score95", figures.first_score95);
  field("best_play", figures.best_play);
  field("draw_rate", figures.draw_rate);
  field("mean_plies", figures.mean_plies);
  field("result", figures.result);
}

void map_fields(OpeningLine& line, JsonFields& field) {
  field("moves", line.moves);
  field("mover", line.mover);
  field("mirrors", line.mirrors);
  field.if_present("face", line.face);
  field.if_present("same_as", line.same_as);
  field.if_present("played", line.played);
  field("main", line.is_main);
  field.if_present("eco", line.eco);
  field.if_present("name", line.name);
  map_figures(line, field);
}

static void map_fields(TableStart& start, JsonFields& field) {
  field("position", start.position);
  field("moves", start.moves);
  map_figures(start, field);
}

static void map_fields(TableLines& listed, JsonFields& field) {
  field("lines", listed.lines);
  field("transpositions", listed.transpositions);
  field.if_present("trial", listed.trial);
}

void map_fields(OpeningTable& table, JsonFields& field) {
  field("tree", table.kind);
  field("plies", table.plies);
  field("continuation", table.continuation);
  field("start", table.start);
  field.if_present("main_line", table.main_line);
  field.if_present("line_count", table.line_count);
  field.if_present("confirmed_at", table.confirmed_at);
  field.if_present("min_games", table.min_games);
  field.flatten("lines", table.listed);
}

}  // namespace spar
