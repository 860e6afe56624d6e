#include "engine/records/labelled_lines.h"

#include <algorithm>

#include "engine/base/cells.h"
#include "engine/base/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

constexpr std::size_t kLongestGap = 4 << 20;  // Of comments and blank lines.

struct LineParts {
  std::string position;
  std::string result;
};

std::string_view unquoted(std::string_view text) {
  const std::size_t first = text.find_first_not_of("\"; \t");
  if (first == std::string_view::npos) return "";
  return text.substr(first, text.find_last_not_of("\"; \t") + 1 - first);
}

std::optional<LineParts> parts_of(std::string_view line) {
  const auto parts = [&](std::size_t end, std::string_view result) {
    return LineParts{std::string(unquoted(line.substr(0, end))), std::string(unquoted(result))};
  };
  const auto between = [&](std::size_t from, std::string_view ends) {
    return line.substr(from, line.find_first_of(ends, from) - from);
  };
  constexpr auto kNone = std::string_view::npos;
  if (const auto cells = split(line, '|'); cells.size() > 1)
    return parts(cells[0].size(), cells[std::min<std::size_t>(cells.size() - 1, 2)]);
  for (const std::string_view name : {" c9 ", " c2 ", " c1 "}) {
    const auto opcode = line.find(name);
    if (opcode == kNone) continue;
    const std::string_view result = unquoted(between(opcode + 4, ";"));
    if (name == " c9 " || parse_result(result) || plain_number(result))
      return parts(opcode, result);
  }
  if (const auto bracket = line.rfind('['); bracket != kNone && bracket > 0)
    return parts(bracket, between(bracket + 1, "]"));
  if (const auto cells = split_cells(line, separator_of(line)); cells.size() > 1)
    return LineParts{cells.front(), std::string(unquoted(cells.back()))};
  // A bare 0 or 1 would as well be the last counter of a FEN.
  const std::size_t space = unquoted(line).find_last_of(' ');
  if (space == kNone) return std::nullopt;
  const std::string_view last = unquoted(unquoted(line).substr(space));
  if (!parse_result(last) && (!plain_number(last) || last.find('.') == kNone)) return std::nullopt;
  return parts(last.data() - line.data(), last);
}

double read_share(std::string text, const Location& where) {
  if (const auto result = parse_result(text); result && *result != Result::kUnfinished)
    return half_points(*result, kFirst) / 2.0;
  std::ranges::replace(text, ',', '.');
  if (const auto share = plain_number(text); share && *share >= 0 && *share <= 1) return *share;
  throw InputError(where, quote(text) +
                              " is no result; write 1-0, 1/2-1/2 or 0-1, or the first player's "
                              "share from 0 to 1");
}

std::optional<std::size_t> column_named(const std::vector<std::string>& cells,
                                        std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(
        cells, name, [](const std::string& cell) { return lower_case(unquoted(cell)); });
    if (found != cells.end()) return found - cells.begin();
  }
  return std::nullopt;
}

}  // namespace

std::optional<LabelledLines> LabelledLines::open(TextFile& file, Notation notation) {
  file.allow(kLongestGap, "a position");
  std::string line = next_filled_line(file).value_or("");
  if (line.starts_with("sep=")) line = next_filled_line(file).value_or("");
  LabelledLines lines(file, notation);
  if (lines.read_header(line)) return lines;
  file.put_back(line);
  const bool has_bars =
      line.find('|') != std::string::npos && line.find_first_of("[{(") == std::string::npos;
  return has_bars || begins_with_position(unquoted(line)) ? std::optional(lines) : std::nullopt;
}

bool LabelledLines::read_header(const std::string& line) {
  const char separator = line.find('|') != std::string::npos ? '|' : separator_of(line);
  const auto cells = split_cells(line, separator);
  const auto position = column_named(cells, {"fen", "epd", "position"});
  if (!position) return false;
  const auto result = column_named(cells, {"result", "wdl", "outcome", "label"});
  if (!result && cells.size() > 2) throw InputError(file_->where(), "no column is named result");
  if (cells.size() > 1) columns_ = {separator, *position, result.value_or(1 - *position)};
  return true;
}

std::optional<LabelledRecord> LabelledLines::next() {
  TextFile& file = *file_;
  file.allow(kLongestGap, "a position");
  auto line = next_filled_line(file);
  while (!line && file.next_file()) line = next_filled_line(file);
  if (!line) return std::nullopt;
  std::optional<LineParts> parts;
  if (!columns_) {
    parts = parts_of(trim(*line));
  } else if (const auto cells = split_cells(*line, columns_->separator);
             cells.size() > std::max(columns_->position, columns_->result)) {
    parts = {std::string(unquoted(cells[columns_->position])),
             std::string(unquoted(cells[columns_->result]))};
  }
  if (!parts || parts->position.empty()) {
    throw InputError(
        file.where(),
        "a position needs a result, as in FEN [1.0], FEN c9 \"1-0\"; or FEN | score | 1.0");
  }
  const double result = read_share(parts->result, file.where());
  Record record = read_position(parts->position + ";", file.where(), notation_);
  record.number = file.where().line;
  if (record.flaw) throw BadRecord(*record.flaw);
  return LabelledRecord{.record = std::move(record), .result = result};
}

}  // namespace spar
