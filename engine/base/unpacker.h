#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "engine/base/input_file.h"

// NOLINTBEGIN(readability-identifier-naming): zlib's and libzip's.
struct gzFile_s;
struct zip;
struct zip_file;
// NOLINTEND(readability-identifier-naming)

namespace spar {

// Streams the bytes of a plain, gzip, xz or zstd file, or of each file in a zip archive in turn.
// Every failure is an InputError that names the file.
// libarchive 3.6 would not do: it ignores gzip's checksum, and has no memory limit for xz.
class Unpacker {
 public:
  // Consumes the front of `input`, fills the front of `output`, and shortens both. Returns whether
  // the data may end there. Throws InputError.
  using Decoder = std::function<bool(std::string& input, std::span<char>& output)>;

  explicit Unpacker(const InputFile& file);

  // The next `size` bytes of the present file; fewer only at its end.
  std::string read(std::size_t size);

  // Moves on to an archive's next file, in the order of their names. False if there is none.
  bool next_file();

  // Of the present file, as in "books.zip/short.pgn".
  [[nodiscard]] const std::string& name() const { return name_; }

  // Throws InputError for an archive of several files.
  void require_one_file() const;

 private:
  void open_archive(int descriptor);
  std::string read_stream();

  std::string path_;
  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> stream_;
  std::string pending_;  // Read from stream_, and not yet decoded.
  Decoder decode_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::unique_ptr<zip_file, int (*)(zip_file*)> member_;
  std::multimap<std::string, std::uint64_t> unread_;  // The name and index of each later member.
};

}  // namespace spar
