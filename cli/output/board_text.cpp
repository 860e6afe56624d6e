#include "cli/output/board_text.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace spar {

std::string draw_position(const Diagram& diagram, bool is_turned) {
  const auto as_seen = [&](int place) { return is_turned ? diagram.size - 1 - place : place; };
  std::array<std::size_t, 8> widths{};
  for (int square = 0; square < kSquares; ++square) {
    widths[file_of(square)] =
        std::max({widths[file_of(square)], diagram.towers[square].size(), std::size_t{1}});
  }
  std::string drawing;
  for (int row = diagram.size - 1; row >= -1; --row) {
    const int rank = as_seen(row);
    std::string line = row < 0 ? "    " : fmt::format("  {} ", rank + 1);
    for (int column = 0; column < diagram.size; ++column) {
      const int file = as_seen(column);
      std::string cell;
      if (row < 0) {
        cell += static_cast<char>('a' + file);
      } else {
        for (const std::string& piece : diagram.towers[square_at(file, rank)]) cell += piece[0];
      }
      line += fmt::format(" {:<{}} ", cell.empty() ? "." : cell, widths[file]);
    }
    drawing.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return drawing;
}

}  // namespace spar
