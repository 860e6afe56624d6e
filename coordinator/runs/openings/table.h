// The table of openings, as docs/openings.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/runs/openings/tree_moves.h"
#include "coordinator/views/json.h"
#include "coordinator/views/table.h"

namespace spar {

struct OpeningLine : MoveFacts {
  Turns moves;
};

struct TableStart : LineFigures {
  std::optional<std::string> position;
  Turns moves;
};

struct TableLines {
  std::vector<OpeningLine> lines;
  std::vector<OpeningLine> transpositions;
  // Of a grown tree: each move of the main line, and after it the rival with most fresh games.
  std::optional<std::vector<OpeningLine>> trial;

  // The lines, and then the transpositions.
  [[nodiscard]] std::vector<const OpeningLine*> all() const;
};

enum class TreeKind : std::uint8_t { kFull, kGrown, kObserved };

struct OpeningTable {
  TreeKind kind = TreeKind::kFull;
  int plies = 0;
  std::string continuation;
  TableStart start;
  // Release 1.0.0 stored neither of these two.
  std::optional<Turns> main_line;
  std::optional<std::int64_t> line_count;
  std::optional<std::int64_t> confirmed_at;  // Of a grown tree: the games by its last trial's end.
  std::optional<int> min_games;              // Of an observed move that was kept.

  std::shared_ptr<const TreeMoves> moves;  // Unless it was read from a store.
  std::optional<TableLines> listed;        // For the views, once list_lines has made them.

  // The start, and then these turns.
  [[nodiscard]] Opening opening(const Turns& turns = {}) const;
  // Sets `listed`, with the most played lines if there are too many, and a missing `main_line`.
  void list_lines(const TreeLookup& tree, const Game& game);
};

// `root` is the value of the tree's start.
OpeningTable make_table(const Game& game, const OpeningTree& tree, const LineValue& root,
                        TreeMoves moves);

// Shows `visit` each move from the position with that key on, depth first, with the line that it
// ends. Below a position it goes only once, by the line that reached it first.
void for_each_line(const TreeLookup& tree, std::uint64_t start,
                   const std::function<void(const Turns&, const TreeMove&)>& visit);

// The moves of a table that has all its lines listed, as release 1.0.0 stored them.
TreeMoves moves_of_listed(const OpeningTable& table, const Game& game);

// The views, in table_json.cpp and table_text.cpp.
void map_fields(OpeningLine& line, JsonFields& field);
void map_fields(OpeningTable& table, JsonFields& field);

inline constexpr int kUsualTop = 3;
// Shows every first move, and below that the `top` leading moves of each line and face; all of them
// if `top` is 0. `notes` are further rows at the end.
std::string table_text(const OpeningTable& openings, int top, const std::vector<Row>& notes = {});

}  // namespace spar
