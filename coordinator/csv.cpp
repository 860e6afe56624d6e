#include "coordinator/csv.h"

#include <algorithm>

#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

bool looks_like_formula(std::string_view text) { return text.find_first_of("=+-@\t\r") == 0; }

// The first that stands outside quotes.
char separator_of(std::string_view line) {
  bool in_quotes = false;
  for (const char c : line) {
    if (c == '"') in_quotes = !in_quotes;
    if (!in_quotes && (c == ',' || c == ';' || c == '\t')) return c;
  }
  return ',';
}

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
  std::vector<std::string> cells(1);
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (in_quotes && line.substr(i, 2) == "\"\"") {
      cells.back() += line[i++];
    } else if (c == '"') {
      in_quotes = !in_quotes;
    } else if (c == separator && !in_quotes) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  for (std::string& cell : cells) {
    cell = std::string(trim(cell));
    if (separator != ',' && &cell != cells.data() && has_decimal_comma(cell))
      cell[cell.find(',')] = '.';
    if (cell.starts_with('\'') && looks_like_formula(cell.substr(1))) cell.erase(0, 1);
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

}  // namespace spar
