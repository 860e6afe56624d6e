#include "coordinator/store/writer_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "engine/base/input_error.h"

namespace spar {
namespace {

// SQLite keeps no data in the page at 2^30, and locks only its first 512 bytes. On SMB a lock stops
// all reading and writing of its bytes, so ours must be in that page too.
constexpr struct flock kSqliteBytes = {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 1 << 30, .l_len = 512};
constexpr struct flock kWriterByte = {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = (1 << 30) + 512, .l_len = 1};
// The writer of a store in format 1 holds this, and the store must not be migrated under it.
constexpr struct flock kFirstByte = {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};

// NOLINTBEGIN(*-vararg): open and fcntl have no other form.
bool set_lock(int descriptor, struct flock lock) {
  return fcntl(descriptor, F_OFD_SETLK, &lock) == 0;
}

bool is_locked(int descriptor, struct flock lock) {
  return fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

}  // namespace

WriterLock::WriterLock(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
  if (descriptor_ < 0) {
    throw InputError({path}, "cannot open the store: " + std::generic_category().message(errno));
  }
  int error = EAGAIN;
  if (!is_locked(descriptor_, kFirstByte)) {
    if (set_lock(descriptor_, kWriterByte)) return;
    error = errno;
  }
  close(descriptor_);
  throw InputError(
      {path},
      error == EAGAIN || error == EACCES
          ? "another spar is writing to this store; wait, give another --db, or --connect to it"
          : "cannot lock the store: " + std::generic_category().message(error));
}

bool WriterLock::is_held(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return false;
  const bool held = is_locked(descriptor, kWriterByte) || is_locked(descriptor, kFirstByte);
  close(descriptor);
  return held;
}
// NOLINTEND(*-vararg)

WriterLock::~WriterLock() { close(descriptor_); }

std::optional<std::filesystem::path> WriterLock::current_name() const {
  const std::filesystem::path open_file = "/proc/self/fd/" + std::to_string(descriptor_);
  std::error_code ignored;
  std::filesystem::path name = read_symlink(open_file, ignored);
  // NFS renames a file that is removed while it is open.
  if (!equivalent(name, open_file, ignored) || name.filename().string().starts_with(".nfs"))
    return std::nullopt;
  return name;
}

bool WriterLock::without_readers(const std::function<void()>& work) const {
  for (int attempt = 0; !set_lock(descriptor_, kSqliteBytes); ++attempt) {
    if (attempt == 500) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  struct flock release = kSqliteBytes;
  release.l_type = F_UNLCK;
  try {
    work();
  } catch (...) {
    set_lock(descriptor_, release);
    throw;
  }
  set_lock(descriptor_, release);
  return true;
}

}  // namespace spar
