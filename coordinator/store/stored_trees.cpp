// The part of the store that holds trees of openings, a move a row.
#include <fmt/format.h>

#include "coordinator/runs/openings/tree_moves.h"
#include "coordinator/store/packing.h"
#include "coordinator/store/sql.h"
#include "coordinator/store/store.h"

namespace spar {
namespace {

// In the order of the table's columns after `run` and `number`.
void for_each_column(auto& move, const auto& visit) {
  std::apply([&](auto&... values) { (visit(values), ...); },
             std::tie(move.from, move.ply, move.face, move.turn, move.mirrors, move.mover, move.to,
                      move.result, move.same_as, move.is_transposition, move.is_main, move.goes_on,
                      move.eco, move.name, move.played, move.half_points, move.games,
                      move.distinct_games, move.first_wins, move.draws, move.second_wins,
                      move.fresh_games, move.first_score, move.first_score95, move.best_play,
                      move.draw_rate, move.mean_plies, move.first_games));
}

template <class Value>
void write_column(SQLite::Statement& row, int index, const Value& value) {
  if constexpr (std::is_same_v<Value, Turns>) {
    row.bind(index, line_of(value));
  } else if constexpr (std::is_same_v<Value, std::vector<int>>) {
    bind_value(row, index, Blob{pack_scores(value)});
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    row.bind(index, static_cast<std::int64_t>(value));
  } else {
    row.bind(index, value);
  }
}

template <class Value>
void write_column(SQLite::Statement& row, int index, const std::optional<Value>& value) {
  if (value) {
    write_column(row, index, *value);
  } else {
    row.bind(index);
  }
}

template <class Value>
void read_column(const SQLite::Column& column, Value& value) {
  if constexpr (std::is_same_v<Value, Turns>) {
    value = turns_of(column.getString());
  } else if constexpr (std::is_same_v<Value, std::vector<int>>) {
    value = unpack_scores(column.getString());
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    value = static_cast<Value>(column.getInt64());
  } else if constexpr (std::is_same_v<Value, double>) {
    value = column.getDouble();
  } else {
    value = column.getString();
  }
}

template <class Value>
void read_column(const SQLite::Column& column, std::optional<Value>& value) {
  if (!column.isNull()) read_column(column, value.emplace());
}

}  // namespace

void Store::drop_tree(std::int64_t run) {
  execute(*database_, "DELETE FROM tree_moves WHERE run = ?", run);
}

void Store::set_tree(std::int64_t run, const TreeMoves& moves) {
  drop_tree(run);
  execute(*database_, "DELETE FROM details WHERE run = ? AND name = 'openings'", run);
  // Rows that come in the order of their key fill its pages one by one.
  std::vector<std::pair<std::int64_t, std::int64_t>> order;
  for (const TreeMove& move : moves)
    order.emplace_back(static_cast<std::int64_t>(move.from), std::ssize(order));
  std::ranges::sort(order);
  auto insert = bound(*database_, R"sql(
    INSERT INTO tree_moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
                                   ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql",
                      run);
  for (const auto& [position, number] : order) {
    int index = 2;
    insert.bind(index, number);
    for_each_column(moves[number],
                    [&](const auto& value) { write_column(insert, ++index, value); });
    insert.exec();
    insert.reset();
  }
}

TreeMoves Store::tree_moves(std::int64_t run, MoveEnd end, std::uint64_t position) const {
  auto query = bound(
      *database_,
      end == MoveEnd::kFrom
          ? "SELECT * FROM tree_moves WHERE run = ? AND position = ? ORDER BY number"
          : "SELECT * FROM tree_moves INDEXED BY tree_arrivals WHERE run = ? AND next_position = ?",
      run, position);
  TreeMoves moves;
  while (query.executeStep()) {
    int index = 1;
    for_each_column(moves.emplace_back(),
                    [&](auto& value) { read_column(query.getColumn(++index), value); });
  }
  return moves;
}

}  // namespace spar
