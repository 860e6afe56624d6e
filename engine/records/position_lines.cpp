#include <algorithm>
#include <array>

#include "engine/game/squares.h"
#include "engine/input/words.h"
#include "engine/records/formats.h"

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

// EPD has these two operations in place of FEN's counters.
void append_counters(std::string_view operations, std::string& position) {
  std::array<std::string_view, 2> counters;
  for (const std::string_view operation : split(operations, ';')) {
    const auto words = split_words(operation);
    if (words.size() == 2 && words[0] == "hmvc") counters[0] = words[1];
    if (words.size() == 2 && words[0] == "fmvn") counters[1] = words[1];
  }
  if (split_words(position).size() != 4 || (counters[0].empty() && counters[1].empty())) return;
  for (const std::string_view counter : counters)
    append_word(position, counter.empty() ? "0" : counter);
}

class PositionLinesReader final : public RecordReader {
 public:
  PositionLinesReader(TextFile& file, Notation notation) : file_(&file), notation_(notation) {}

  std::optional<Record> next() override {
    const auto line = next_filled_line(*file_);
    if (!line) return std::nullopt;

    Record record{.where = file_->where()};
    // EPD operations end with semicolons.
    const bool is_fen = notation_ == Notation::kKnown;
    const std::size_t end = line->find_first_of(is_fen ? ";#" : ";");
    const bool has_operations = line->find(';') != std::string::npos;
    const auto words = split_words(std::string_view(*line).substr(0, end));

    const bool at_start = !words.empty() && words[0] == "startpos";
    const std::size_t first = at_start || (!words.empty() && words[0] == "fen") ? 1 : 0;
    std::size_t index = first;
    while (!at_start && index < words.size() &&
           (is_fen ? is_fen_field(index - first, words[index]) : words[index] != "moves")) {
      append_word(record.position, words[index++]);
    }
    if (index == words.size()) return record;

    if (lower_case(words[index]) == "moves") {
      while (++index < words.size()) record.add_turn(std::string(words[index]), record.where);
    } else if (has_operations && !names_two_squares(words[index])) {
      append_counters(std::string_view(*line).substr(words[index].data() - line->data()),
                      record.position);
    } else {
      throw InputError(record.where, "unexpected " + quote(words[index]) +
                                         " after the position; EPD operations end with ';', and "
                                         "moves follow the word 'moves'");
    }
    return record;
  }

 private:
  TextFile* file_;
  Notation notation_;
};

}  // namespace

std::unique_ptr<RecordReader> read_position_lines(TextFile& file, Notation notation) {
  return std::make_unique<PositionLinesReader>(file, notation);
}

}  // namespace spar
