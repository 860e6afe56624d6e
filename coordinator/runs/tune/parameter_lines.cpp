#include "coordinator/runs/tune/parameter_lines.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "coordinator/views/csv.h"
#include "engine/base/cells.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

using Cells = std::vector<std::string>;

constexpr std::array<std::string_view, 7> kColumns = {"name", "type",  "start", "min",
                                                      "max",  "c_end", "r_end"};

bool is_known_column(std::string_view title) { return std::ranges::count(kColumns, title) > 0; }

// "c_end" for "C end".
Cells as_titles(Cells cells) {
  for (std::string& cell : cells) {
    cell = lower_case(cell);
    std::ranges::replace_if(cell, [](char c) { return c == ' ' || c == '-'; }, '_');
  }
  return cells;
}

bool is_header(const Cells& cells) {
  return std::ranges::count(cells, "min") > 0 && std::ranges::count(cells, "max") > 0;
}

// Whether the unknown `title` was probably meant for `column`.
bool stands_for(std::string_view title, std::string_view column) {
  constexpr std::array<std::string_view, 4> kStarts = {"value", "default", "initial", "current"};
  return is_close_to(title, column) ||
         (column == "start" && std::ranges::count(kStarts, title) > 0);
}

// Further columns, such as notes, are ignored. But a misspelt one would leave its default in force.
void check_header(const Cells& header, const Location& where) {
  for (const std::string_view column : kColumns) {
    const auto times = std::ranges::count(header, column);
    if (times > 1) throw InputError(where, fmt::format("the column '{}' is repeated", column));
    if (times == 1) continue;
    for (const std::string& title : header) {
      if (title.empty() || is_known_column(title)) continue;
      if (stands_for(title, column)) {
        throw InputError(
            where, fmt::format("unknown column {}; did you mean '{}'?", quote(title), column));
      }
      if (column == "name")
        throw InputError(where, fmt::format("unknown column {}, and none is 'name'", quote(title)));
    }
  }
}

Cells usual_columns(const Cells& cells, const Location& where) {
  Cells columns = {"name", "start", "min", "max", "c_end", "r_end"};
  if (cells.size() > 1 && (lower_case(cells[1]) == "int" || lower_case(cells[1]) == "float"))
    columns.insert(columns.begin() + 1, "type");
  if (cells.size() != columns.size() && cells.size() != columns.size() - 2) {
    throw InputError(
        where, fmt::format("expected name, [int or float,] start, min, max[, c_end, r_end], not {}",
                           quote(fmt::format("{}", fmt::join(cells, ", ")))));
  }
  return columns;
}

Node parameter_map(const Cells& columns, const Cells& cells, const Location& where) {
  Node node{.kind = Node::Kind::kMap, .key = "a parameter", .where = where};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].empty() || !is_known_column(columns[i])) continue;
    node.children.push_back({.kind = Node::Kind::kScalar,
                             .key = columns[i],
                             .scalar = columns[i] == "type" ? lower_case(cells[i]) : cells[i],
                             .where = where});
  }
  return node;
}

}  // namespace

std::vector<Node> load_parameter_lines(const InputFile& input) {
  TextFile file(input);
  file.allow(std::size_t{1} << 20, "a file of parameters");
  Cells header;
  std::vector<Node> nodes;
  while (auto line = next_filled_line(file)) {
    complete_row(file, *line);
    const Cells cells = csv_cells(*line);
    if (cells.empty()) continue;
    if (nodes.empty() && is_header(as_titles(cells))) {
      header = as_titles(cells);
      check_header(header, file.where());
      continue;
    }
    if (trim(*line).starts_with("- ") || trim(*line).starts_with("[{"))
      throw InputError(file.where(), "a file of parameters is CSV; a YAML list goes in the config");
    if (cells[0].empty() && header.empty())
      throw InputError(file.where(), "the first cell, the name, is empty");
    const Cells columns = header.empty() ? usual_columns(cells, file.where()) : header;
    if (cells.size() > columns.size())
      throw InputError(file.where(), "this line has more cells than the header");
    Node node = parameter_map(columns, cells, file.where());
    if (!node.children.empty()) nodes.push_back(std::move(node));
  }
  if (nodes.empty()) throw InputError({input.path.string()}, "no parameter is given");
  return nodes;
}

}  // namespace spar
