#include "engine/base/cells.h"

#include "engine/base/words.h"

namespace spar {
namespace {

bool is_separator(char c) { return c == ',' || c == ';' || c == '\t'; }

}  // namespace

void complete_row(TextFile& file, std::string& line) {
  const Location start = file.where();
  const auto unclosed = [&] { return InputError(start, "a quote on this line is not closed"); };
  bool at_cell_start = true;
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size() || in_quotes; ++i) {
    if (i == line.size()) {
      std::string more;
      if (!file.next_line(more)) throw unclosed();
      line += ' ' + more;
    } else if (!in_quotes) {
      in_quotes = at_cell_start && line[i] == '"';
      if (line[i] != ' ') at_cell_start = is_separator(line[i]);
    } else if (line.compare(i, 2, "\"\"") == 0) {
      ++i;
    } else if (line[i] == '"') {
      in_quotes = false;
      // Text after this quote means that it opens a cell of a later row, and closes nothing.
      if (file.where().line > start.line && i + 1 < line.size() && !is_separator(line[i + 1]))
        throw unclosed();
    }
  }
}

char separator_of(std::string_view line) {
  bool in_quotes = false;
  for (const char c : line) {
    if (c == '"') in_quotes = !in_quotes;
    if (!in_quotes && is_separator(c)) return c;
  }
  return ',';
}

std::vector<std::string> split_cells(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool is_blank = true;  // A quote later in a cell is only a character.
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (in_quotes && line.substr(i, 2) == "\"\"") {
      cells.back() += line[i++];
    } else if (c == '"' && (in_quotes || is_blank)) {
      in_quotes = !in_quotes;
    } else if (c == separator && !in_quotes) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
    if (c == separator || !is_space(c)) is_blank = c == separator;
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

}  // namespace spar
