#include "coordinator/store/writer_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/input/input_error.h"

namespace spar {

// NOLINTBEGIN(*-vararg): open and fcntl have no other form.
WriterLock::WriterLock(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) {
    throw InputError({path}, "cannot open the store: " + std::generic_category().message(errno));
  }
  // SQLite locks bytes from 2^30 on, so the first byte is free to mean something else.
  struct flock first_byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};
  if (fcntl(descriptor_, F_OFD_SETLK, &first_byte) == 0) return;
  const int error = errno;
  close(descriptor_);
  throw InputError({path},
                   error == EAGAIN || error == EACCES
                       ? "another spar is writing to this store; wait, or give another --db"
                       : "cannot lock the store: " + std::generic_category().message(error));
}
// NOLINTEND(*-vararg)

WriterLock::~WriterLock() { close(descriptor_); }

}  // namespace spar
