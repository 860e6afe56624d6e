#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/input/text_file.h"
#include "engine/records/record.h"

namespace spar {

// Splits PGN and numbered move text into tokens. It drops comments, variations and annotations;
// in an unknown notation only comments, since the marks of the others may be part of a move.
class MoveTextLexer {
 public:
  enum class Kind : std::uint8_t { kTag, kMoveNumber, kTurn, kResult, kEndOfLine, kEndOfFile };

  struct Token {
    Kind kind = Kind::kEndOfLine;
    std::string text;   // A tag's name; a move number with its dots.
    std::string value;  // Of a tag.
  };

  MoveTextLexer(TextFile& file, Notation notation) : file_(&file), notation_(notation) {}

  // Throws InputError.
  Token next();

  [[nodiscard]] const Location& where() const { return file_->where(); }

 private:
  [[nodiscard]] std::string_view rest() const { return std::string_view(line_).substr(used_); }
  bool next_line();
  void skip_comment();
  void skip_variation();
  Token tag();
  std::string_view word();
  std::string_view any_word();

  TextFile* file_;
  Notation notation_;
  std::string line_;
  std::size_t used_ = 0;
  bool in_line_ = false;
};

}  // namespace spar
