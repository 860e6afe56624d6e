#include "coordinator/config/parameter_lines.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/input/text_file.h"
#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

using Cells = std::vector<std::string>;

// Without the empty ones at the end. Where commas do not separate, they are decimal points.
Cells cells_of(std::string_view line) {
  const std::size_t first =
      line.find_first_of(",;\t", line.starts_with('"') ? line.find('"', 1) : 0);
  const char separator = first == std::string_view::npos ? ',' : line[first];
  Cells cells(1);
  bool in_quotes = false;
  for (const char c : line) {
    if (c == '"') {
      in_quotes = !in_quotes;
    } else if (c == separator && !in_quotes) {
      cells.emplace_back();
    } else {
      cells.back() += c == ',' && separator != ',' && cells.size() > 1 ? '.' : c;
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

Cells in_lower_case(Cells cells) {
  for (std::string& cell : cells) cell = lower_case(cell);
  return cells;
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

std::vector<Node> load_parameter_lines(const std::filesystem::path& path) {
  TextFile file(path);
  file.allow(std::size_t{1} << 20, "a file of parameters");
  Cells header;
  std::vector<Node> nodes;
  while (const auto line = next_filled_line(file)) {
    const Cells cells = cells_of(*line);
    if (cells.empty()) continue;
    if (const Cells lower = in_lower_case(cells); nodes.empty() &&
                                                  std::ranges::count(lower, "name") == 1 &&
                                                  std::ranges::count(lower, "min") == 1) {
      header = lower;
      continue;
    }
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
  return nodes;
}

}  // namespace spar
