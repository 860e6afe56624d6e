#include "engine/base/text_file.h"

#include <algorithm>
#include <utility>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

#include "engine/base/words.h"

namespace spar {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;
constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr char kControlZ = '\x1a';  // With which DOS ends a file.
constexpr std::string_view kNotText = "this is not a text file";

}  // namespace

TextFile::TextFile(const InputFile& file, Archive archive)
    : bytes_(std::make_unique<Unpacker>(file)) {
  if (archive == Archive::kOneFile) bytes_->require_one_file();
  begin_file();
}

bool TextFile::next_file() {
  if (!bytes_ || !bytes_->next_file()) return false;
  begin_file();
  return true;
}

void TextFile::begin_file() {
  where_ = {.source = bytes_->name()};
  after_return_ = false;
  first_nul_.reset();
  utf16_.reset();
  refill();
  // UTF-16 has a BOM, or else a zero byte in its first character, which is ASCII.
  if (buffer_.size() < 2 || (buffer_[0] == 0 && buffer_[1] == 0)) return;
  if (buffer_.starts_with("\xff\xfe") || buffer_[1] == 0) utf16_ = std::endian::little;
  if (buffer_.starts_with("\xfe\xff") || buffer_[0] == 0) utf16_ = std::endian::big;
  if (utf16_) decode_utf16();
}

bool TextFile::refill() {
  buffer_ = bytes_ ? bytes_->read(kBlockBytes) : "";
  used_ = 0;
  if (buffer_.empty()) return false;
  if (utf16_) decode_utf16();
  return true;
}

void TextFile::decode_utf16() {
  namespace conv = boost::locale::conv;
  const int high = utf16_ == std::endian::big ? 0 : 1;
  std::u16string units;
  for (std::size_t i = 0; i + 1 < buffer_.size(); i += 2) {
    const auto unit =
        static_cast<char16_t>((buffer_[i + high] << 8) | (buffer_[i + 1 - high] & 0xff));
    if (unit != u'\ufeff') units += unit;
    // The block may end inside a surrogate pair.
    if (i + 2 == buffer_.size() && (unit & 0xfc00) == 0xd800 && i < kBlockBytes)
      buffer_ += bytes_->read(2);
  }
  try {
    if (buffer_.size() % 2 != 0) throw conv::conversion_error();
    buffer_ = conv::utf_to_utf<char>(units, conv::stop);
  } catch (const conv::conversion_error&) {
    throw InputError({where_.source}, "the UTF-16 text has a broken character");
  }
}

bool TextFile::has_more() {
  while (used_ == buffer_.size()) {
    if (!refill()) return false;
  }
  return true;
}

// Concatenated files have a BOM or ^Z in the middle, so those are dropped from any line. NULs are
// padding only at the end of the file.
void TextFile::drop_marks(std::string& line) {
  const std::size_t nul = line.find('\0');
  if (!first_nul_ && nul != std::string::npos) first_nul_ = where_;
  const std::size_t padding = first_nul_ && first_nul_->line < where_.line ? 0 : nul;
  if (first_nul_ && padding != std::string::npos) {
    const auto is_padding = [](char c) { return c == 0 || c == kControlZ || is_space(c); };
    if (!std::ranges::all_of(line.substr(padding), is_padding))
      throw InputError(*first_nul_, kNotText);
    line.resize(padding);
  }
  line.resize(line.find_last_not_of(kControlZ) + 1);
  std::string_view unmarked = line;
  while (unmarked.starts_with(kControlZ)) unmarked.remove_prefix(1);
  while (unmarked.starts_with(kUtf8Mark)) unmarked.remove_prefix(kUtf8Mark.size());
  line.erase(0, line.size() - unmarked.size());
}

void TextFile::allow(std::size_t bytes, std::string_view what) {
  allowed_ = bytes;
  allowed_for_ = what;
  allowed_from_ = bytes_read_;
}

void TextFile::put_back(std::string_view lines) {
  finish_line_ending();
  buffer_.replace(0, std::exchange(used_, 0), std::string(lines) + '\n');
  where_.line -= 1 + std::ranges::count(lines, '\n');
  bytes_read_ -= lines.size() + 1;
  allowed_from_ = std::min(allowed_from_, bytes_read_);
}

void TextFile::finish_line_ending() {
  if (std::exchange(after_return_, false) && has_more() && buffer_[used_] == '\n') ++used_;
}

bool TextFile::next_line(std::string& line) {
  line.clear();
  finish_line_ending();
  if (!has_more()) return false;

  ++where_.line;
  while (has_more()) {
    const std::string_view rest = std::string_view(buffer_).substr(used_);
    const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
    line.append(rest.begin(), end);
    used_ += end - rest.begin();
    if (line.size() > kLongestLine) {
      if (line.find('\0') != std::string::npos) throw InputError(where_, kNotText);
      throw InputError(where_, fmt::format("a line is longer than {} bytes", kLongestLine));
    }
    if (end == rest.end()) continue;
    after_return_ = buffer_[used_++] == '\r';
    break;
  }
  bytes_read_ += line.size() + 1;
  if (bytes_read_ - allowed_from_ > allowed_) {
    throw InputError(where_, fmt::format("{} is longer than {} bytes", allowed_for_, allowed_));
  }
  drop_marks(line);
  return true;
}

std::string read_text(const InputFile& file, std::size_t max_bytes) {
  TextFile lines(file);
  lines.allow(max_bytes, "the file");
  std::string text;
  for (std::string line; lines.next_line(line);) text.append(line).push_back('\n');
  return text;
}

}  // namespace spar
