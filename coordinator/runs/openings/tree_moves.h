// A tree of openings as it is stored and explored: the moves from each position, with their
// figures.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/runs/openings/line_values.h"
#include "engine/records/opening_names.h"

namespace spar {

using Turns = std::vector<std::string>;
Turns turns_of(std::string_view line);
std::string line_of(std::span<const std::string> turns);

// From the first player's side. docs/openings.md describes the fields of these two.
struct LineFigures {
  std::int64_t games = 0;
  std::int64_t distinct_games = 0;
  std::int64_t first_wins = 0;
  std::int64_t draws = 0;
  std::int64_t second_wins = 0;
  std::optional<std::int64_t> fresh_games;
  std::optional<double> first_score;
  std::optional<double> first_score95;
  std::optional<double> best_play;
  std::optional<double> draw_rate;
  std::optional<double> mean_plies;
  Result result = Result::kUnfinished;  // If the line itself ends the game.
};
LineFigures figures_of(const OpeningTree::Node& node, const LineValue& value);

// Of the last turn of a line.
struct MoveFacts : LineFigures {
  Side mover = kFirst;
  Turns mirrors;
  std::optional<std::string> face;
  std::optional<Turns> same_as;
  std::optional<std::int64_t> played;
  bool is_main = false;
  std::optional<std::string> eco;
  std::optional<std::string> name;

  // The games that chose this move, as far as that is known.
  [[nodiscard]] std::int64_t popularity() const { return played.value_or(games); }
};

struct TreeMove : MoveFacts {
  std::uint64_t from = 0;  // As position_key gives them.
  std::uint64_t to = 0;
  int ply = 0;       // Before the move, since the tree's start.
  std::string turn;  // Written for the first line that reached `from`.
  // Whether `to` was first reached from another position. If not, `same_as` only means another
  // roll.
  bool is_transposition = false;
  bool goes_on = false;          // Whether the tree has moves from `to`.
  std::int64_t half_points = 0;  // The mover's, in the games that `played` counts.
  std::vector<int> first_games;  // As in Tally.
};

// Those of one position and ply stand together.
using TreeMoves = std::vector<TreeMove>;

// The branches of all nodes in order, with the names of their positions or else of their parents.
TreeMoves moves_of(const OpeningTree& tree, const LineValues& values, const OpeningNames& names);

// Marks the main move under each face of each position: the first for which `merit` is highest.
void mark_main_moves(TreeMoves& moves, const std::function<double(const TreeMove&)>& merit);
// For the moves of a tree of every line.
double merit_by_best_play(const TreeMove& move);

void mark_moves_that_go_on(TreeMoves& moves);

// Gives the moves from a position, for every ply at which the tree has it.
using TreeLookup = std::function<TreeMoves(std::uint64_t position)>;
// Or the moves to it.
enum class MoveEnd : std::uint8_t { kFrom, kTo };
TreeLookup lookup_in(std::shared_ptr<const TreeMoves> moves, MoveEnd end = MoveEnd::kFrom);

// Those at that very ply.
TreeMoves moves_at(const TreeLookup& tree, std::uint64_t position, int ply);
// If there are none, those at the ply where most games reached the position.
TreeMoves moves_however_reached(const TreeLookup& tree, std::uint64_t position, int ply);

// The moves from the position of `board`, with the turns and mirrors that they have on it. It may
// be a mirror image of the tree's.
TreeMoves on_board(const Board& board, TreeMoves moves);

// The main moves from a position at that ply, each under the face that most games went on with.
Turns main_line_of(const TreeLookup& tree, const Board& start, int ply = 0);

}  // namespace spar
