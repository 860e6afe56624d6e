#include <algorithm>

#include "engine/base/cells.h"
#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

std::optional<std::size_t> pgn_column(const std::vector<std::string>& cells) {
  const auto found = std::ranges::find(cells, "pgn", lower_case);
  if (found == cells.end()) return std::nullopt;
  return found - cells.begin();
}

}  // namespace

bool is_opening_list_header(std::string_view line) {
  return line.find('{') == std::string_view::npos &&
         pgn_column(split_cells(line, separator_of(line)));
}

RecordReader opening_list_reader(TextFile& file, Notation notation) {
  return [&file, notation, separator = '\t',
          column = std::size_t{0}]() mutable -> std::optional<Record> {
    while (auto line = next_filled_line(file)) {
      complete_row(file, *line);
      std::vector<std::string> cells = split_cells(*line, separator);
      if (cells.empty()) continue;
      // Lists that were concatenated have a header each.
      if (is_opening_list_header(*line)) {
        separator = separator_of(*line);
        column = pgn_column(split_cells(*line, separator)).value_or(0);
        continue;
      }
      cells.resize(column + 1);
      return read_moves_of_line(file, notation, std::move(cells.back()));
    }
    return std::nullopt;
  };
}

}  // namespace spar
