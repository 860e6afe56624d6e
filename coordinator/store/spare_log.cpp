#include "coordinator/store/spare_log.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <sys/vfs.h>

#include "coordinator/store/store_files.h"
#include "engine/base/input_error.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSpareName = "spar-log";

std::array<fs::path, 2> logs_of(const fs::path& store) {
  return {store.string() + "-wal", store.string() + "-journal"};
}

bool is_ours(const fs::path& path) {
  struct stat facts = {};
  return lstat(path.c_str(), &facts) == 0 && facts.st_uid == geteuid();
}

// Where `log` really is, if this user has moved it away.
std::optional<fs::path> spare_of(const fs::path& log) {
  std::error_code ignored;
  fs::path spare = read_symlink(log, ignored);
  if (spare.filename() != kSpareName || !is_ours(log) || !is_ours(spare.parent_path()))
    return std::nullopt;
  return spare;
}

void remove_spare(const fs::path& spare) {
  unlink(spare.c_str());
  rmdir(spare.parent_path().c_str());
}

int open_for_sqlite(const char* path, int flags, int mode) {
  return open(path, spare_of(path) ? flags & ~O_NOFOLLOW : flags, mode);  // NOLINT(*-vararg)
}

int unlink_for_sqlite(const char* path) {
  const auto spare = spare_of(path);
  const int result = unlink(path);
  if (result == 0 && spare) remove_spare(*spare);
  return result;
}

dev_t disk_of(const fs::path& path) {
  struct stat facts = {};
  return stat(path.c_str(), &facts) == 0 ? facts.st_dev : 0;
}

bool is_in_memory(const fs::path& folder) {
  struct statfs disk = {};
  return statfs(folder.c_str(), &disk) == 0 && disk.f_type == TMPFS_MAGIC;
}

// Memory does not outlast a power cut, so it is the last resort.
std::optional<fs::path> best_other_disk(const fs::path& store) {
  constexpr std::uintmax_t kLeastRoom = 1 << 20;
  std::error_code error;
  std::optional<fs::path> best;
  std::pair<bool, std::uintmax_t> most;
  for (const fs::path& folder :
       {fs::path("/var/tmp"), fs::temp_directory_path(error), fs::path("/dev/shm")}) {
    const std::pair merit(!is_in_memory(folder), fs::space(folder, error).available);
    if (error || merit.second < kLeastRoom || merit <= most || disk_of(folder) == disk_of(store) ||
        access(folder.c_str(), W_OK) != 0)
      continue;
    best = absolute(folder);
    most = merit;
  }
  return best;
}

bool copy_durably(const fs::path& from, const fs::path& to) {
  std::error_code error;
  return copy_file(from, to, error) && sync_to_disk(to);
}

bool move_away(const fs::path& log, const fs::path& disk) {
  std::string folder = disk / "spar-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return false;
  const fs::path spare = fs::path(folder) / kSpareName;
  const fs::path link = log.string() + "~";
  unlink(link.c_str());
  if ((!exists(log) || copy_durably(log, spare)) && symlink(spare.c_str(), link.c_str()) == 0 &&
      rename(link.c_str(), log.c_str()) == 0)
    return sync_to_disk(log.parent_path());
  remove_spare(spare);
  return false;
}

bool move_back(const fs::path& log) {
  const auto spare = spare_of(log);
  if (!spare) return true;
  if (!exists(*spare) || fs::is_empty(*spare)) return unlink_for_sqlite(log.c_str()) == 0;
  const fs::path copy = log.string() + "~";
  unlink(copy.c_str());
  if (!copy_durably(*spare, copy) || rename(copy.c_str(), log.c_str()) != 0) {
    unlink(copy.c_str());
    return false;
  }
  sync_to_disk(log.parent_path());
  remove_spare(*spare);
  return true;
}

}  // namespace

void follow_spare_logs() {
  sqlite3_vfs* files = sqlite3_vfs_find(nullptr);
  // NOLINTBEGIN(*-reinterpret-cast): SQLite has one type for all system calls.
  files->xSetSystemCall(files, "open", reinterpret_cast<sqlite3_syscall_ptr>(open_for_sqlite));
  files->xSetSystemCall(files, "unlink", reinterpret_cast<sqlite3_syscall_ptr>(unlink_for_sqlite));
  // NOLINTEND(*-reinterpret-cast)
}

bool has_spare_log(const fs::path& store) {
  return std::ranges::any_of(logs_of(store),
                             [](const fs::path& log) { return spare_of(log).has_value(); });
}

void refuse_lost_log(const fs::path& store) {
  for (const fs::path& log : logs_of(store)) {
    std::error_code ignored;
    const fs::path spare = read_symlink(log, ignored);
    if (spare.filename() != kSpareName || spare_of(log)) continue;
    throw InputError(
        {log.string()},
        fmt::format("a deletion on a full disk was cut short, and left the store's log "
                    "at {}; open the store once as that user, on that machine",
                    spare.string()));
  }
}

bool move_log_away(const fs::path& store) {
  const auto disk = best_other_disk(store);
  return disk && std::ranges::all_of(logs_of(store), [&](const fs::path& log) {
           return spare_of(log) || move_away(log, *disk);
         });
}

bool move_log_back(const fs::path& store) { return std::ranges::all_of(logs_of(store), move_back); }

}  // namespace spar
