#include <algorithm>

#include "engine/base/cells.h"
#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {

bool is_opening_list_header(std::string_view line) {
  return line.find('{') == std::string_view::npos &&
         std::ranges::count(split_cells(line, separator_of(line)), "pgn", lower_case) > 0;
}

RecordReader opening_list_reader(TextFile& file, Notation notation) {
  return [&file, notation, separator = '\t',
          header = std::vector<std::string>()]() mutable -> std::optional<Record> {
    while (auto line = next_filled_line(file)) {
      complete_row(file, *line);
      const std::vector<std::string> cells = split_cells(*line, separator);
      if (cells.empty()) continue;
      // Lists that were concatenated have a header each.
      if (is_opening_list_header(*line)) {
        separator = separator_of(*line);
        header = split_cells(lower_case(*line), separator);
        continue;
      }
      const auto cell = [&](std::string_view heading) {
        const auto column = std::ranges::find(header, heading) - header.begin();
        return column < std::min(std::ssize(header), std::ssize(cells)) ? cells[column] : "";
      };
      Record record = read_moves_of_line(file, notation, cell("pgn"));
      record.eco = cell("eco");
      record.name = cell("name");
      return record;
    }
    return std::nullopt;
  };
}

}  // namespace spar
