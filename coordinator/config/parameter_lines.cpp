#include "coordinator/config/parameter_lines.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "coordinator/csv.h"
#include "engine/input/names.h"
#include "engine/input/text_file.h"
#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

using Cells = std::vector<std::string>;

constexpr std::array<std::string_view, 7> kColumns = {"name", "type",  "start", "min",
                                                      "max",  "c_end", "r_end"};

Cells in_lower_case(Cells cells) {
  for (std::string& cell : cells) cell = lower_case(cell);
  return cells;
}

bool is_header(const Cells& cells, const Location& where) {
  if (std::ranges::count(cells, "min") != 1 || std::ranges::count(cells, "max") != 1) return false;
  for (const std::string& column : cells)
    located(where, [&] { find_name("column", column, kColumns); });
  return true;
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

}  // namespace

std::vector<Node> load_parameter_lines(const InputFile& input) {
  TextFile file(input);
  file.allow(std::size_t{1} << 20, "a file of parameters");
  Cells header;
  std::vector<Node> nodes;
  while (const auto line = next_filled_line(file)) {
    const Cells cells = csv_cells(*line);
    if (cells.empty()) continue;
    if (nodes.empty() && is_header(in_lower_case(cells), file.where())) {
      header = in_lower_case(cells);
      continue;
    }
    if (trim(*line).starts_with("- ") || trim(*line).starts_with("[{"))
      throw InputError(file.where(), "a file of parameters is CSV; a YAML list goes in the config");
    if (cells[0].empty() && header.empty())
      throw InputError(file.where(), "the first cell, the name, is empty");
    const Cells columns = header.empty() ? usual_columns(cells, file.where()) : header;
    if (cells.size() > columns.size())
      throw InputError(file.where(), "this line has more cells than the header");
    Node& node = nodes.emplace_back(
        Node{.kind = Node::Kind::kMap, .key = "a parameter", .where = file.where()});
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;
      node.children.push_back({.kind = Node::Kind::kScalar,
                               .key = columns[i],
                               .scalar = columns[i] == "type" ? lower_case(cells[i]) : cells[i],
                               .where = file.where()});
    }
  }
  if (nodes.empty()) throw InputError({input.path.string()}, "no parameter is given");
  return nodes;
}

}  // namespace spar
