#include "coordinator/views/csv.h"

#include <algorithm>

#include "engine/base/cells.h"
#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

bool looks_like_formula(std::string_view text) { return text.find_first_of("=+-@\t\r") == 0; }

// As in 2,5 or 0,002. In 1,200 the comma may as well mark thousands, so that is left to be refused.
bool has_decimal_comma(std::string_view cell) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  const auto parts = split(cell, ',');
  if (parts.size() != 2 || parts[0].empty() || !std::ranges::all_of(parts[0], is_digit))
    return false;
  return parts[1].size() != 3 || parts[0].size() > 3 || parts[0][0] == '0';
}

}  // namespace

std::string csv_text(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  const bool is_bare =
      text.find_first_of("\",;\t\r\n") == std::string_view::npos && !is_comment_line(text);
  return is_bare ? cell : '"' + cell + '"';
}

std::vector<std::string> csv_cells(std::string_view line) {
  if (line.starts_with("sep=") && line.size() == 5) return {};  // Excel's hint.
  const char separator = separator_of(line);
  std::vector<std::string> cells = split_cells(line, separator);
  for (std::string& cell : cells) {
    if (separator != ',' && &cell != cells.data() && has_decimal_comma(cell))
      cell[cell.find(',')] = '.';
    if (cell.starts_with('\'') && looks_like_formula(cell.substr(1))) cell.erase(0, 1);
  }
  return cells;
}

}  // namespace spar
