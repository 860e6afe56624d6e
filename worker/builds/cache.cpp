#include "worker/builds/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <optional>
#include <thread>
#include <vector>

#include <spdlog/spdlog.h>

#include "engine/base/input_error.h"
#include "worker/errors/abandoned.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

fs::path used_mark(fs::path entry) { return entry += ".used"; }

// Nothing if another has a lock in its way, or has just removed the file.
std::optional<Descriptor> try_lock(const fs::path& file, int kind) {
  Descriptor held(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));  // NOLINT(*-vararg)
  if (held.number() < 0 || flock(held.number(), kind | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return std::nullopt;
    throw fs::filesystem_error("cannot lock", file, {errno, std::generic_category()});
  }
  struct stat facts = {};
  if (fstat(held.number(), &facts) != 0 || facts.st_nlink == 0) return std::nullopt;
  return held;
}

Descriptor await_lock(const fs::path& file, int kind, const std::atomic<bool>& stop) {
  fs::create_directories(file.parent_path());
  for (; !stop; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    if (auto held = try_lock(file, kind)) return std::move(*held);
  }
  throw Abandoned();
}

// Other workers may change the cache meanwhile, so errors only make the count low.
std::uintmax_t bytes_in(const fs::directory_entry& entry) {
  std::error_code error;
  if (entry.is_symlink(error)) return 0;
  const std::uintmax_t size = entry.file_size(error);
  std::uintmax_t bytes = error ? 0 : size;
  for (fs::directory_iterator inner(entry, error); inner != end(inner); inner.increment(error))
    bytes += bytes_in(*inner);
  return bytes;
}

struct CacheEntry {
  fs::file_time_type used;
  fs::path path;
  std::uintmax_t bytes = 0;
};

std::vector<CacheEntry> entries_in(const fs::path& cache) {
  std::vector<CacheEntry> entries;
  std::error_code error;
  for (const fs::directory_entry& folder : fs::directory_iterator(cache, error)) {
    if (folder.is_symlink(error)) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      const fs::path& path = entry.path();
      if (path.filename() == "lock" || path.extension() == ".used" || path.extension() == ".built")
        continue;
      entries.push_back({.used = std::max(entry.last_write_time(error),
                                          fs::last_write_time(used_mark(path), error)),
                         .path = path,
                         .bytes = bytes_in(entry)});
    }
  }
  return entries;
}

bool remove_unless_held(const fs::path& entry) {
  try {
    const auto alone = try_lock(used_mark(entry), LOCK_EX);
    if (!alone) return false;
    for (const fs::path& part : {built_mark(entry), entry, used_mark(entry)}) fs::remove_all(part);
    return true;
  } catch (const fs::filesystem_error& error) {
    spdlog::warn("cannot make room in the cache: {}", printable(error.what()));
    return false;
  }
}

}  // namespace

void Cache::trim() const {
  const auto lately = fs::file_time_type::clock::now() - std::chrono::minutes(10);
  std::vector<CacheEntry> entries = entries_in(folder);
  std::ranges::sort(entries, {}, &CacheEntry::used);
  std::uintmax_t bytes = 0;
  for (const CacheEntry& entry : entries) bytes += entry.bytes;
  for (const CacheEntry& entry : entries) {
    if (bytes > most_bytes && entry.used < lately && remove_unless_held(entry.path))
      bytes -= entry.bytes;
  }
}

Descriptor hold_entry(const fs::path& entry, const std::atomic<bool>& stop) {
  Descriptor held = await_lock(used_mark(entry), LOCK_SH, stop);
  futimens(held.number(), nullptr);
  return held;
}

Descriptor lock_entries(const fs::path& folder, const std::atomic<bool>& stop) {
  return await_lock(folder / "lock", LOCK_EX, stop);
}

fs::path built_mark(fs::path entry) { return entry += ".built"; }

}  // namespace spar
