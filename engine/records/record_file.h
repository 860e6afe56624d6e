#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/input/text_file.h"
#include "engine/records/record.h"

namespace spar {

// The games in a file, in whichever format its first line shows. Every failure is an InputError,
// and a file without a game is one.
class RecordFile {
 public:
  // In bytes, with the comments and blank lines before it. There may be any number of games.
  static constexpr std::size_t kLongestRecord = 4 << 20;

  explicit RecordFile(const InputFile& file, Notation notation = Notation::kKnown);

  std::optional<Record> next();

 private:
  std::unique_ptr<TextFile> file_;
  std::unique_ptr<RecordReader> reader_;
  std::int64_t games_ = 0;
};

}  // namespace spar
