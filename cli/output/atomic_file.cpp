#include "cli/output/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include "coordinator/store/store_files.h"
#include "engine/base/entropy.h"

namespace spar {

AtomicFile::AtomicFile(const std::filesystem::path& target, const std::filesystem::path& model,
                       mode_t usual)
    : target_(weakly_canonical(absolute(target))),
      path_(target_.parent_path() / fmt::format(".spar-{:x}.tmp", unpredictable())) {
  struct stat like = {};
  const bool has_model = stat(model.c_str(), &like) == 0;
  const mode_t mode = has_model ? S_IRUSR | S_IWUSR : usual;
  // NOLINTNEXTLINE(*-vararg)
  file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (file_.number() < 0) fail();
  if (!has_model) return;
  // What one group was allowed must not pass to another.
  const bool has_its_group = fchown(file_.number(), like.st_uid, like.st_gid) == 0 ||
                             fchown(file_.number(), geteuid(), like.st_gid) == 0;
  fchmod(file_.number(), (like.st_mode & (has_its_group ? 0777 : 0707)) | S_IWUSR);
}

AtomicFile::~AtomicFile() { unlink(path_.c_str()); }

void AtomicFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file_.number(), bytes.data(), bytes.size());
    if (written < 0) fail();
    bytes.remove_prefix(written);
  }
}

void AtomicFile::commit() {
  if (fsync(file_.number()) != 0 || rename(path_.c_str(), target_.c_str()) != 0) fail();
  sync_to_disk(target_.parent_path());
}

void AtomicFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + target_.string());
}

}  // namespace spar
