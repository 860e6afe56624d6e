#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/input/input_error.h"
#include "engine/input/input_file.h"

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's.

namespace spar {

// The one way in for files that users write. It streams lines of UTF-8 from text that may be
// gzipped, in UTF-16, marked with a BOM, or broken by LF, CRLF or CR. The path "-" is standard
// input. Every failure is an InputError that names the file.
class TextFile {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;

  explicit TextFile(const InputFile& file);

  // Reads the next line, without its ending. False at the end of the file.
  bool next_line(std::string& line);

  // From now on, reading more than `bytes` is an error that says `what` is too long.
  void allow(std::size_t bytes, std::string_view what);

  // Makes `line`, just read, the next line again.
  void put_back(std::string line);

  // The line last read.
  [[nodiscard]] const Location& where() const { return where_; }

 private:
  enum class Encoding : std::uint8_t { kUtf8, kUtf16Little, kUtf16Big };

  void detect_encoding();
  bool refill();
  std::optional<char32_t> next_byte();
  std::optional<char32_t> next_unit();
  void append_utf16(char32_t unit, std::string& line);

  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  Location where_;
  Encoding encoding_ = Encoding::kUtf8;
  std::string buffer_;
  std::size_t used_ = 0;
  bool after_return_ = false;
  std::size_t allowed_ = std::string::npos;
  std::size_t taken_ = 0;
  std::string_view allowed_for_;
  std::optional<std::string> put_back_;
};

// A whole small file, with LF line endings. Throws InputError past `max_bytes`.
std::string read_text(const InputFile& file, std::size_t max_bytes);

}  // namespace spar
