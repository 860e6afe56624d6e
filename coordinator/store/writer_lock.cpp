#include "coordinator/store/writer_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/input/input_error.h"

namespace spar {

namespace {

// SQLite locks bytes from 2^30 on, so the first byte is free to mean something else.
constexpr struct flock kFirstByte = {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};

}  // namespace

// NOLINTBEGIN(*-vararg): open and fcntl have no other form.
WriterLock::WriterLock(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) {
    throw InputError({path}, "cannot open the store: " + std::generic_category().message(errno));
  }
  struct flock lock = kFirstByte;
  if (fcntl(descriptor_, F_OFD_SETLK, &lock) == 0) return;
  const int error = errno;
  close(descriptor_);
  throw InputError({path},
                   error == EAGAIN || error == EACCES
                       ? "another spar is writing to this store; wait, or give another --db"
                       : "cannot lock the store: " + std::generic_category().message(error));
}

bool WriterLock::is_held(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return false;
  struct flock lock = kFirstByte;
  const bool held = fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  close(descriptor);
  return held;
}
// NOLINTEND(*-vararg)

WriterLock::~WriterLock() { close(descriptor_); }

}  // namespace spar
