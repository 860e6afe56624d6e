#include "coordinator/store/connection.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/vfs.h>

#include "coordinator/store/spare_log.h"

namespace spar {
namespace {

bool is_on_network(const std::string& path) {
  // By their magic numbers: NFS, SMB in three forms, Lustre, GPFS, BeeGFS, Ceph, PanFS, AFS, GFS2,
  // OCFS2, 9P and FUSE.
  constexpr auto kShared = std::to_array<std::uint32_t>(
      {0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x0bd00bd0, 0x47504653, 0x19830326, 0x00c36400,
       0xaad7aaea, 0x5346414f, 0x01161970, 0x7461636f, 0x01021997, 0x65735546});
  struct statfs disk = {};
  return statfs(path.c_str(), &disk) == 0 &&
         std::ranges::count(kShared, static_cast<std::uint32_t>(disk.f_type)) > 0;
}

}  // namespace

bool is_out_of_reach(const std::string& path) {
  std::error_code ignored;
  const std::filesystem::path file = std::filesystem::canonical(path, ignored);
  return (access(file.c_str(), W_OK) != 0 || access(file.parent_path().c_str(), W_OK) != 0) &&
         !std::filesystem::exists(file.string() + "-wal", ignored) &&
         !std::filesystem::exists(file.string() + "-journal", ignored);
}

std::unique_ptr<SQLite::Database> connect(const std::string& path, bool is_immutable) {
  constexpr int kBusyMilliseconds = 30'000;
  static std::once_flag once;
  std::call_once(once, [] {
    // SQLite's memory statistics take a lock for every allocation.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);  // NOLINT(*-vararg)
    follow_spare_logs();
  });

  const std::filesystem::path file = std::filesystem::absolute(path);
  std::string uri = "file://";
  for (const char c : file.string())
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02x}", int{c}) : std::string(1, c);
  if (is_immutable) uri += "?immutable=1";
  // Readers ask for write access too, where they may: it lets the last one remove the WAL.
  return std::make_unique<SQLite::Database>(
      uri, SQLite::OPEN_READWRITE | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX, kBusyMilliseconds);
}

void choose_journal(SQLite::Database& database, const std::string& path, bool is_new,
                    bool is_shared) {
  // A write-ahead log is indexed in shared memory, which two machines do not have.
  const bool has_log = !is_shared && !is_on_network(path) &&
                       (is_new || database.execAndGet("PRAGMA journal_mode").getString() == "wal");
  database.exec(has_log ? "PRAGMA journal_mode = WAL" : "PRAGMA journal_mode = TRUNCATE");
  // Otherwise the log stays as large as the largest transaction.
  database.exec("PRAGMA journal_size_limit = 16777216; PRAGMA synchronous = FULL");
  // Otherwise every page of a deleted run passes through the log.
  database.exec("PRAGMA secure_delete = OFF");
  // On a network disk, a long query or a backup holds up the writer.
  database.setBusyTimeout(15 * 60'000);
}

bool is_for_lack_of_room(const SQLite::Database& database, const SQLite::Exception& error) {
  const int code = error.getErrorCode();
  const int cause = sqlite3_system_errno(database.getHandle());
  return code == SQLITE_FULL || error.getExtendedErrorCode() == SQLITE_IOERR_SHMSIZE ||
         ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) &&
          (cause == ENOSPC || cause == EDQUOT));
}

void throw_write_failure(const SQLite::Database& database, const std::string& path,
                         const SQLite::Exception& error) {
  constexpr std::string_view kAdvice =
      "what was stored is safe, and the same command will resume from it";
  if (is_for_lack_of_room(database, error))
    throw DiskFull(fmt::format("{}: the disk is full; {}", path, kAdvice));
  if (error.getErrorCode() == SQLITE_CORRUPT)
    throw std::runtime_error(fmt::format("{}: the store is damaged: {}", path, error.what()));
  if (error.getErrorCode() == SQLITE_READONLY || error.getErrorCode() == SQLITE_CANTOPEN)
    throw WriteFailure(path + ": cannot write the store, its folder, or SQLite's files beside it");
  throw WriteFailure(fmt::format("{}: {}; {}", path, error.what(), kAdvice));
}

}  // namespace spar
