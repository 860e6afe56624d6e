#include <algorithm>
#include <array>

#include "engine/base/words.h"
#include "engine/records/formats.h"
#include "engine/records/move_text_words.h"
#include "engine/rules/squares.h"

namespace spar {
namespace {

// After the board and the side to move come castling rights, an en passant square and counters.
bool is_fen_field(std::size_t index, std::string_view word) {
  if (index < 2 || word == "-" || std::ranges::all_of(word, is_digit)) return true;
  if (index == 2) return word.find_first_not_of("KQkqABCDEFGHabcdefgh") == std::string_view::npos;
  return index == 3 && parse_square(word);
}

// Such a word is a move, and no EPD operation.
bool names_two_squares(std::string_view word) {
  const std::string lower = lower_case(word);
  return lower.size() >= 4 && parse_square(lower.substr(0, 2)) &&
         parse_square(lower.substr(lower.size() - 2));
}

// The opcodes of the PGN standard. c0 to c9 look like moves, so they need a quoted comment.
bool begins_with_opcode(std::string_view text) {
  constexpr auto kOpcodes = std::to_array<std::string_view>(
      {"acd",         "acn",        "acs",        "am",          "bm",  "ce",   "dm",
       "draw_accept", "draw_claim", "draw_offer", "draw_reject", "eco", "fmvn", "hmvc",
       "id",          "nic",        "noop",       "pm",          "pv",  "rc",   "resign",
       "sm",          "sv",         "tcgs",       "tcri",        "tcsi"});
  const std::string_view word = take_word(text);
  return std::ranges::count(kOpcodes, word) > 0 || trim_start(text).starts_with('"');
}

// A semicolon in a quoted string ends no operation.
std::string_view take_operation(std::string_view& text) {
  std::size_t end = 0;
  for (bool in_quotes = false; end < text.size() && (in_quotes || text[end] != ';'); ++end) {
    if (text[end] == '"')
      in_quotes = !in_quotes && text.find('"', end + 1) != std::string_view::npos;
    // The quote of "D:\games\"; is not escaped.
    if (in_quotes && text.substr(end, 2) == "\\\"" && text.substr(end + 2, 1) != ";") ++end;
  }
  const std::string_view operation = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return operation;
}

// EPD has these two operations in place of FEN's counters.
void append_counters(std::string_view operations, std::string& position) {
  std::array<std::string_view, 2> counters;
  while (!operations.empty()) {
    std::string_view operation = take_operation(operations);
    const std::string_view opcode = take_word(operation);
    if (opcode == "hmvc") counters[0] = take_word(operation);
    if (opcode == "fmvn") counters[1] = take_word(operation);
  }
  if (split_words(position).size() != 4 || (counters[0].empty() && counters[1].empty())) return;
  for (const std::string_view counter : counters)
    append_word(position, counter.empty() ? "0" : counter);
}

}  // namespace

bool begins_with_position(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t{["));
  return std::ranges::count(word, '/') >= 3 || word == "fen" || word == "startpos";
}

std::optional<Record> read_epd_line(TextFile& file, Notation notation) {
  auto line = next_filled_line(file);
  if (!line) return std::nullopt;
  return read_position(std::move(*line), file.where(), notation);
}

Record read_position(std::string line, const Location& where, Notation notation) {
  Record record{.where = where};
  // EPD operations end with semicolons, though the last one often lacks it.
  const bool is_fen = notation == Notation::kKnown;
  if (is_fen) line = plain_punctuation(std::move(line));
  const std::size_t end = line.find_first_of(is_fen ? ";#" : ";");
  const bool has_operations = line.find(';') != std::string::npos;
  const auto words = split_words(std::string_view(line).substr(0, end));

  const bool at_start = !words.empty() && words[0] == "startpos";
  const std::size_t first = at_start || (!words.empty() && words[0] == "fen") ? 1 : 0;
  std::size_t index = first;
  while (!at_start && index < words.size() &&
         (is_fen ? is_fen_field(index - first, words[index]) : words[index] != "moves")) {
    append_word(record.position, words[index++]);
  }
  if (index == words.size()) return record;

  const std::string_view rest = std::string_view(line).substr(words[index].data() - line.data());
  if (lower_case(words[index]) == "moves") {
    while (++index < words.size()) record.add_turn(std::string(words[index]), record.where);
  } else if ((has_operations || begins_with_opcode(rest)) && !names_two_squares(words[index])) {
    append_counters(rest, record.position);
  } else {
    record.reject(record.where, "unexpected " + quote(words[index]) +
                                    " after the position; EPD operations end with ';', and "
                                    "moves follow the word 'moves'");
  }
  return record;
}

}  // namespace spar
