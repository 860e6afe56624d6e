#include "coordinator/views/table.h"

#include <algorithm>

namespace spar {
namespace {

bool begins_character(char byte) { return (byte & 0xc0) != 0x80; }

std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, begins_character);
}

}  // namespace

std::string table(const std::vector<Row>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      const bool left = alignment[std::min(i, alignment.size() - 1)] == '<';
      line.append("  ").append(left ? row[i] : padding).append(left ? padding : row[i]);
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

std::string cut_to_width(std::string_view text, int columns) {
  const auto* end = std::ranges::find_if(
      text, [&](char byte) { return begins_character(byte) && columns-- <= 0; });
  return {text.begin(), end};
}

}  // namespace spar
