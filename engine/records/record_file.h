#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/base/text_file.h"
#include "engine/records/record.h"

namespace spar {

// The games in a file, in whichever format its first line shows, or in all the files of a zip
// archive. Every failure is an InputError, and a file without a game is one.
class RecordFile {
 public:
  // In bytes, with the comments and blank lines before it. There may be any number of games.
  static constexpr std::size_t kLongestRecord = 4 << 20;

  static constexpr std::size_t kPieceBytes = 256 << 10;

  explicit RecordFile(const InputFile& file, Notation notation = Notation::kKnown);
  RecordFile(std::unique_ptr<TextFile> file, Notation notation);

  // After a BadRecord, the next call gives the next game.
  std::optional<Record> next();

  // The next few hundred games as a file of their own, which another thread may read. Nothing
  // unless they are PGN in which an Event tag begins each game; next() then has to give them.
  std::optional<RecordFile> next_piece();

  // Of text, so far.
  [[nodiscard]] std::size_t bytes_read() const { return file_->bytes_read(); }

 private:
  bool next_file();

  std::unique_ptr<TextFile> file_;
  Notation notation_;
  RecordReader reader_;
  std::int64_t games_ = 0;  // In the present file.
  bool has_game_ = false;
  bool is_reader_in_use_ = false;  // If so, it may have read into the next game.
};

}  // namespace spar
