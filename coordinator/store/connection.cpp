#include "coordinator/store/connection.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <mutex>

#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/vfs.h>

#include "coordinator/store/store.h"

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
  // Its count of memory takes a lock for every allocation.
  static std::once_flag once;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg)
  std::call_once(once, [] { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); });

  const std::filesystem::path file = std::filesystem::absolute(path);
  std::string uri = "file://";
  for (const char c : file.string())
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02x}", int{c}) : std::string(1, c);
  if (is_immutable) uri += "?immutable=1";
  // Readers ask for write access too, where they may: it lets the last one tidy the log away.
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
}

void throw_write_failure(const std::string& path, const SQLite::Exception& error) {
  if (error.getErrorCode() == SQLITE_CORRUPT)
    throw std::runtime_error(fmt::format("{}: the store is damaged: {}", path, error.what()));
  if (error.getErrorCode() == SQLITE_READONLY || error.getErrorCode() == SQLITE_CANTOPEN)
    throw WriteFailure(path + ": cannot write the store, its folder, or SQLite's files beside it");
  const bool is_full =
      error.getErrorCode() == SQLITE_FULL || error.getExtendedErrorCode() == SQLITE_IOERR_SHMSIZE;
  throw WriteFailure{
      fmt::format("{}: {}; what was stored is safe, and the same command will resume from it", path,
                  is_full ? "the disk is full" : error.what())};
}

}  // namespace spar
