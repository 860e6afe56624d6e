#include "engine/base/unpacker.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/core.h>
#include <lzma.h>
#include <sys/mman.h>
#include <zip.h>
#include <zlib.h>
#include <zstd.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::string cannot_read() { return "cannot read: " + std::generic_category().message(errno); }

// zlib reads only descriptors, so contents that are in memory go through a memfd.
int open_bytes(std::string_view bytes) {
  const int descriptor = memfd_create("spar", MFD_CLOEXEC);
  if (descriptor < 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes))
    return descriptor;
  close(descriptor);
  return -1;
}

int open_input(const InputFile& file) {
  if (file.bytes) return open_bytes(*file.bytes);
  // NOLINTNEXTLINE(*-vararg)
  return file.path == "-" ? dup(STDIN_FILENO) : open(file.path.c_str(), O_RDONLY | O_CLOEXEC);
}

// Always false for a pipe: an archive is read from its end, which takes seeking.
bool is_zip_archive(int descriptor) {
  std::string start(4, '\0');
  return pread(descriptor, start.data(), start.size(), 0) == std::ssize(start) &&
         (start == "PK\3\4" || start == "PK\5\6");
}

// Folders, the files that macOS and Windows add to them, and the notes that come with a download.
bool is_packaging(std::string_view member) {
  constexpr std::array<std::string_view, 7> kStarts = {
      ".", "thumbs.db", "desktop.ini", "readme", "license", "licence", "copying"};
  const std::string name = lower_case(member.substr(member.find_last_of("/\\") + 1));
  return name.empty() || member.starts_with("__MACOSX") ||
         std::ranges::any_of(kStarts, [&](auto start) { return name.starts_with(start); });
}

constexpr std::string_view kDamaged = "the compressed data is damaged or cut short";

bool copy_plain(std::string& input, std::span<char>& output) {
  const std::size_t size = input.copy(output.data(), output.size());
  input.erase(0, size);
  output = output.subspan(size);
  return true;
}

// It may take 128 MiB, as zstd may by default. `xz -9` needs 65.
Unpacker::Decoder xz_decoder() {
  const auto storage = std::make_shared<lzma_stream>();
  const std::shared_ptr<lzma_stream> xz(storage.get(),
                                        [storage](auto* stream) { lzma_end(stream); });
  if (lzma_stream_decoder(xz.get(), 128 << 20, LZMA_CONCATENATED) != LZMA_OK)
    throw std::bad_alloc();
  return [xz](std::string& input, std::span<char>& output) {
    // NOLINTBEGIN(*-reinterpret-cast): liblzma's bytes are unsigned.
    xz->next_in = reinterpret_cast<std::uint8_t*>(input.data());
    xz->next_out = reinterpret_cast<std::uint8_t*>(output.data());
    // NOLINTEND(*-reinterpret-cast)
    xz->avail_in = input.size();
    xz->avail_out = output.size();
    const lzma_ret status = lzma_code(xz.get(), input.empty() ? LZMA_FINISH : LZMA_RUN);
    if (status == LZMA_MEMLIMIT_ERROR) throw InputError("unpacking it takes too much memory");
    if (status != LZMA_OK && status != LZMA_STREAM_END) throw InputError(kDamaged);
    input.erase(0, input.size() - xz->avail_in);
    output = output.last(xz->avail_out);
    return status == LZMA_STREAM_END;
  };
}

Unpacker::Decoder zstd_decoder() {
  return [zstd = std::shared_ptr<ZSTD_DCtx>(ZSTD_createDCtx(), ZSTD_freeDCtx),
          between_frames = false](std::string& input, std::span<char>& output) mutable {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    const std::size_t status = ZSTD_decompressStream(zstd.get(), &out, &in);
    if (ZSTD_isError(status) != 0)
      throw InputError(fmt::format("cannot unpack: {}", ZSTD_getErrorName(status)));
    if (in.pos + out.pos > 0) between_frames = status == 0;
    input.erase(0, in.pos);
    output = output.subspan(out.pos);
    return between_frames;
  };
}

// zlib has dealt with gzip. The files of pzstd begin with a skippable frame.
Unpacker::Decoder decoder_for(std::string_view start) {
  if (start.starts_with("\3757zXZ")) return xz_decoder();
  if (start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("P*M\x18")) return zstd_decoder();
  return copy_plain;
}

}  // namespace

Unpacker::Unpacker(const InputFile& file)
    : path_(file.path == "-" ? "standard input" : file.path.string()),
      name_(path_),
      stream_(nullptr, gzclose),
      archive_(nullptr, zip_discard),
      member_(nullptr, zip_fclose) {
  const int descriptor = open_input(file);
  if (descriptor < 0) throw InputError({path_}, cannot_read());
  if (is_zip_archive(descriptor)) {
    open_archive(descriptor);
  } else {
    stream_.reset(gzdopen(descriptor, "rb"));
    if (!stream_) throw InputError({path_}, cannot_read());
    pending_ = read_stream();
    decode_ = decoder_for(pending_);
  }
}

void Unpacker::open_archive(int descriptor) {
  archive_.reset(zip_fdopen(descriptor, 0, nullptr));
  if (!archive_) {
    close(descriptor);
    throw InputError({path_}, "the zip archive is damaged or cut short");
  }
  for (std::int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    const char* member = zip_get_name(archive_.get(), index, 0);
    if (member != nullptr && !is_packaging(member)) unread_.emplace(member, index);
  }
  if (!next_file()) throw InputError({path_}, "the zip archive holds no file to read");
}

bool Unpacker::next_file() {
  if (unread_.empty()) return false;
  const auto next = unread_.extract(unread_.begin());
  name_ = fmt::format("{}/{}", path_, next.key());
  member_.reset(zip_fopen_index(archive_.get(), next.mapped(), 0));
  if (!member_)
    throw InputError({name_}, fmt::format("cannot unzip: {}", zip_strerror(archive_.get())));
  return true;
}

void Unpacker::require_one_file() const {
  if (unread_.empty()) return;
  throw InputError({path_}, fmt::format("the zip archive holds {} files, where one is expected",
                                        unread_.size() + 1));
}

std::string Unpacker::read(std::size_t size) {
  std::string bytes(size, '\0');
  if (member_) {
    const std::int64_t count = zip_fread(member_.get(), bytes.data(), size);
    if (count < 0)
      throw InputError({name_}, fmt::format("cannot unzip: {}", zip_file_strerror(member_.get())));
    bytes.resize(count);
    return bytes;
  }
  std::span<char> room = bytes;
  while (!room.empty()) {
    if (pending_.empty()) pending_ = read_stream();
    const bool at_end = pending_.empty();
    const std::size_t before = room.size();
    const bool may_end = located({name_}, [&] { return decode_(pending_, room); });
    if (!at_end || room.size() < before) continue;
    if (!may_end) throw InputError({name_}, kDamaged);
    break;
  }
  bytes.resize(size - room.size());
  return bytes;
}

std::string Unpacker::read_stream() {
  std::string bytes(std::size_t{1} << 16, '\0');
  const int count = gzread(stream_.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
  int error = Z_OK;
  gzerror(stream_.get(), &error);
  if (error == Z_ERRNO) throw InputError({name_}, cannot_read());
  if (error != Z_OK) throw InputError({name_}, kDamaged);
  bytes.resize(count);
  return bytes;
}

}  // namespace spar
