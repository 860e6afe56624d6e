#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/text_file.h"
#include "engine/records/record.h"

namespace spar {

// Splits PGN and numbered move text into tokens. It drops comments, variations and annotations;
// in an unknown notation only comments, since the marks of the others may be part of a move.
class MoveTextLexer {
 public:
  enum class Kind : std::uint8_t {
    kTag,
    kBadTag,
    kMoveNumber,
    kTurn,
    kBadMoveText,
    kResult,
    kEndOfLine,
    kEndOfFile
  };

  struct Token {
    Kind kind = Kind::kEndOfLine;
    std::string text;       // A tag's name; a move number with its dots; why it is bad.
    std::string value;      // Of a tag.
    std::int64_t line = 0;  // Where bad move text begins.
  };

  MoveTextLexer(TextFile& file, Notation notation) : file_(&file), notation_(notation) {}
  // For a text that is part of the line last read from `file`, which it reads no further.
  MoveTextLexer(TextFile& file, Notation notation, std::string text);

  // Throws InputError only if the file cannot be read.
  Token next();

  [[nodiscard]] const Location& where() const { return file_->where(); }

 private:
  [[nodiscard]] std::string_view rest() const { return std::string_view(line_).substr(used_); }
  bool next_line();
  bool next_line_of_game();
  std::optional<Token> skip_comment();
  std::optional<Token> skip_variation();
  std::optional<Token> word();
  Token tag();

  TextFile* file_;
  Notation notation_;
  std::string line_;
  std::size_t used_ = 0;
  bool in_line_ = false;
  bool at_last_line_ = false;
};

}  // namespace spar
