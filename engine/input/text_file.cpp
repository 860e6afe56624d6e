#include "engine/input/text_file.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include <fmt/core.h>
#include <sys/mman.h>
#include <zlib.h>

namespace spar {
namespace {

constexpr char32_t kByteOrderMark = 0xfeff;
constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

void append_utf8(char32_t code, std::string& text) {
  const int trailing = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code > 0xffff ? 1 : 0);
  const char32_t lead = trailing == 0 ? 0 : 0xff80U >> trailing;
  text += static_cast<char>(lead | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
  }
}

std::string cannot_read() { return "cannot read: " + std::generic_category().message(errno); }

// zlib reads only descriptors, so contents at hand go through a file in memory.
gzFile open_bytes(std::string_view bytes) {
  const int descriptor = memfd_create("spar", MFD_CLOEXEC);
  if (descriptor < 0) return nullptr;
  if (pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes))
    return gzdopen(descriptor, "rb");
  close(descriptor);
  return nullptr;
}

gzFile open_input(const InputFile& file) {
  if (file.bytes) return open_bytes(*file.bytes);
  return file.path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(file.path.c_str(), "rbe");
}

}  // namespace

TextFile::TextFile(const InputFile& file)
    : file_(open_input(file), gzclose),
      where_{.source = file.path == "-" ? "standard input" : file.path.string()} {
  if (!file_) throw InputError(where_, cannot_read());
  refill();
  detect_encoding();
}

// UTF-16 without a mark gives itself away by the zero byte of its first ASCII character.
void TextFile::detect_encoding() {
  if (buffer_.size() < 2 || (buffer_[0] == 0 && buffer_[1] == 0)) return;
  if (buffer_.starts_with("\xff\xfe") || buffer_[1] == 0) encoding_ = Encoding::kUtf16Little;
  if (buffer_.starts_with("\xfe\xff") || buffer_[0] == 0) encoding_ = Encoding::kUtf16Big;
}

bool TextFile::refill() {
  constexpr unsigned kChunk = 1 << 16;
  buffer_.resize(kChunk);
  const int size = gzread(file_.get(), buffer_.data(), kChunk);
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error == Z_ERRNO) throw InputError(where_, cannot_read());
  if (error != Z_OK) throw InputError(where_, "the gzip data is damaged or cut short");
  buffer_.resize(static_cast<std::size_t>(size));
  used_ = 0;
  return size > 0;
}

std::optional<char32_t> TextFile::next_byte() {
  if (used_ == buffer_.size() && !refill()) return std::nullopt;
  return static_cast<unsigned char>(buffer_[used_++]);
}

std::optional<char32_t> TextFile::next_unit() {
  const auto first = next_byte();
  if (!first || encoding_ == Encoding::kUtf8) return first;
  const auto second = next_byte();
  if (!second) throw InputError(where_, "the UTF-16 text ends in the middle of a character");
  return encoding_ == Encoding::kUtf16Big ? (*first << 8) | *second : (*second << 8) | *first;
}

void TextFile::append_utf16(char32_t unit, std::string& line) {
  if ((unit & 0xf800) == 0xd800) {
    const char32_t low = next_unit().value_or(0);
    if (unit >= 0xdc00 || (low & 0xfc00) != 0xdc00) {
      throw InputError(where_, "the UTF-16 text has a broken character");
    }
    unit = 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff);
  }
  if (unit != kByteOrderMark) append_utf8(unit, line);
}

void TextFile::allow(std::size_t bytes, std::string_view what) {
  allowed_ = bytes;
  allowed_for_ = what;
  taken_ = 0;
}

void TextFile::put_back(std::string line) { put_back_ = std::move(line); }

bool TextFile::next_line(std::string& line) {
  if (put_back_) {
    line = std::move(*put_back_);
    put_back_.reset();
    return true;
  }
  line.clear();
  auto unit = next_unit();
  if (after_return_ && unit == U'\n') unit = next_unit();
  if (!unit) return false;

  ++where_.line;
  for (; unit && *unit != '\n' && *unit != '\r'; unit = next_unit()) {
    if (*unit == 0) throw InputError(where_, "this is not a text file");
    if (line.size() >= kLongestLine) {
      throw InputError(where_, fmt::format("a line is longer than {} bytes", kLongestLine));
    }
    if (encoding_ == Encoding::kUtf8) {
      line += static_cast<char>(*unit);
    } else {
      append_utf16(*unit, line);
    }
  }
  after_return_ = unit == U'\r';
  taken_ += line.size() + 1;
  if (taken_ > allowed_) {
    throw InputError(where_, fmt::format("{} is longer than {} bytes", allowed_for_, allowed_));
  }
  // On any line, because joining files leaves marks in the middle.
  std::string_view unmarked = line;
  while (unmarked.starts_with(kUtf8Mark)) unmarked.remove_prefix(kUtf8Mark.size());
  line.erase(0, line.size() - unmarked.size());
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
