#include <algorithm>

#include "engine/game/squares.h"
#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

// After the board and the side to move come castling rights, an en passant square and counters.
bool is_fen_field(std::size_t index, std::string_view word) {
  if (index < 2 || word == "-" || std::ranges::all_of(word, is_digit)) return true;
  if (index == 2) return word.find_first_not_of("KQkqABCDEFGH") == std::string_view::npos;
  return index == 3 && parse_square(word);
}

// Such a word is a move, and no EPD operation.
bool names_two_squares(std::string_view word) {
  const std::string lower = lower_case(word);
  return lower.size() >= 4 && parse_square(lower.substr(0, 2)) &&
         parse_square(lower.substr(lower.size() - 2));
}

class PositionLinesReader final : public RecordReader {
 public:
  explicit PositionLinesReader(TextFile& file) : file_(&file) {}

  std::optional<Record> next() override {
    const auto line = next_filled_line(*file_);
    if (!line) return std::nullopt;
    Record record{.where = file_->where()};

    // EPD operations end with semicolons, and say nothing about the position.
    const std::size_t end = line->find_first_of(";#");
    const bool has_operations = line->find(';') != std::string::npos;
    const auto words = split_words(std::string_view(*line).substr(0, end));
    std::size_t index = 0;
    while (index < words.size() && is_fen_field(index, words[index])) {
      append_word(record.position, words[index++]);
    }
    if (index < words.size() && lower_case(words[index]) == "moves") {
      while (++index < words.size()) record.add_turn(std::string(words[index]), record.where);
    } else if (index < words.size() && (!has_operations || names_two_squares(words[index]))) {
      throw InputError(record.where, "unexpected " + quote(words[index]) +
                                         " after the position; EPD operations end with ';', and "
                                         "moves follow the word 'moves'");
    }
    return record;
  }

 private:
  TextFile* file_;
};

}  // namespace

std::unique_ptr<RecordReader> read_position_lines(TextFile& file) {
  return std::make_unique<PositionLinesReader>(file);
}

}  // namespace spar
