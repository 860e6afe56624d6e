// The table of openings, as docs/openings.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/runs/openings/line_values.h"
#include "coordinator/views/json.h"
#include "coordinator/views/table.h"

namespace spar {

using Turns = std::vector<std::string>;

// From the first player's side. The estimates are absent while a line below has no game.
struct LineFigures {
  std::int64_t games = 0;
  std::int64_t distinct_games = 0;
  std::int64_t first_wins = 0;
  std::int64_t draws = 0;
  std::int64_t second_wins = 0;
  std::optional<double> first_score;
  std::optional<double> first_score95;
  std::optional<double> best_play;
  std::optional<double> draw_rate;
  std::optional<double> mean_plies;
  Result result = Result::kUnfinished;  // If the line itself ends the game.
};

struct OpeningLine : LineFigures {
  Turns moves;
  Side mover = kFirst;
  Turns mirrors;
  std::optional<std::string> face;
  std::optional<Turns> same_as;
};

struct TableStart : LineFigures {
  std::optional<std::string> position;
  Turns moves;
};

struct TableLines {
  std::vector<OpeningLine> lines;
  std::vector<OpeningLine> transpositions;
};

struct OpeningTable {
  int plies = 0;
  std::string continuation;
  TableStart start;
  std::optional<TableLines> tree;  // It can run to megabytes, so lists of runs leave it out.

  // The lines, and then the transpositions.
  [[nodiscard]] std::vector<const OpeningLine*> all_lines() const;
  // The start, and then these turns.
  [[nodiscard]] Opening opening(const Turns& turns = {}) const;
};

OpeningTable make_table(const OpeningTree& tree, const LineValues& values, int plies,
                        std::string continuation);

// The views, in table_json.cpp and table_text.cpp.
void map_fields(OpeningLine& line, JsonFields& field);
void map_fields(OpeningTable& table, JsonFields& field);

// Lines that were explored are ranked for the side that chose them, and those that were merely
// observed by their games.
enum class LineOrder : std::uint8_t { kByScore, kByGames };
inline constexpr int kUsualTop = 3;
// Shows every first move, and below that the `top` leading moves of each line and face; all of them
// if `top` is 0. `notes` are further rows at the end.
std::string table_text(const OpeningTable& openings, LineOrder order, int top,
                       const std::vector<Row>& notes = {});

}  // namespace spar
