#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/input_error.h"
#include "engine/base/input_file.h"
#include "engine/base/unpacker.h"

namespace spar {

// The one way in for files that users write. It streams lines of UTF-8 from text that may be
// compressed, in UTF-16, marked with a BOM, or broken by LF, CRLF or CR. The path "-" is
// standard input. Every failure is an InputError that names the file.
class TextFile {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;

  // What a zip archive may hold.
  enum class Archive : std::uint8_t { kOneFile, kManyFiles };

  explicit TextFile(const InputFile& file, Archive archive = Archive::kOneFile);

  // Of lines that another TextFile has read after `before`, each ending in LF.
  TextFile(Location before, std::string lines)
      : where_(std::move(before)), buffer_(std::move(lines)) {}

  // Moves on to the next file of an archive. False if there is none.
  bool next_file();

  // Reads the next line, without its ending. False at the end of the file.
  bool next_line(std::string& line);

  // From now on, reading more than `bytes` is an error that says `what` is too long.
  void allow(std::size_t bytes, std::string_view what);

  // Makes `lines`, just read and joined by LF, the next lines again.
  void put_back(std::string_view lines);

  // The line last read.
  [[nodiscard]] const Location& where() const { return where_; }

  // Of all the lines so far, as UTF-8.
  [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

 private:
  void begin_file();
  bool refill();
  void decode_utf16();
  bool has_more();
  void finish_line_ending();
  void drop_marks(std::string& line);

  std::unique_ptr<Unpacker> bytes_;  // Null for lines that are text already.
  Location where_;
  std::optional<std::endian> utf16_;
  std::string buffer_;  // Of UTF-8.
  std::size_t used_ = 0;
  bool after_return_ = false;
  std::optional<Location> first_nul_;
  std::size_t bytes_read_ = 0;
  std::size_t allowed_ = std::string::npos;
  std::size_t allowed_from_ = 0;
  std::string_view allowed_for_;
};

// A whole small file, with LF line endings. Throws InputError past `max_bytes`.
std::string read_text(const InputFile& file, std::size_t max_bytes);

}  // namespace spar
