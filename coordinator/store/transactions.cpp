// The part of the store that opens its file, and gets transactions safely into it.
#include <sys/stat.h>

#include <cerrno>
#include <system_error>

#include <SQLiteCpp/Backup.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "coordinator/store/connection.h"
#include "coordinator/store/schema.h"
#include "coordinator/store/spare_log.h"
#include "coordinator/store/store.h"

namespace spar {
namespace {

// 0 if there is no such file, and nothing if the disk does not say.
std::optional<ino_t> inode_of(const std::string& file) {
  struct stat facts = {};
  if (stat(file.c_str(), &facts) == 0) return facts.st_ino;
  if (errno == ENOENT || errno == ENOTDIR || errno == ESTALE) return 0;
  return std::nullopt;
}

bool is_gone(const std::string& file, ino_t inode) {
  return inode_of(file).value_or(inode) != inode;
}

}  // namespace

Store::Store(const std::string& path, Access access, Disk disk)
    : path_(path), access_(access), disk_(disk) {
  std::error_code ignored;
  if (access != Access::kCreate && !std::filesystem::is_regular_file(path, ignored)) {
    throw InputError({path},
                     "there is no store here; name one with --db, or a coordinator with --connect");
  }
  if (std::filesystem::is_other(path, ignored)) throw InputError({path}, "a store must be a file");
  if (access != Access::kRead) lock_.emplace(path);
  file_ = std::filesystem::canonical(path);
  refuse_lost_log(file_);
  if (access == Access::kRead && is_out_of_reach(path))
    frozen_at_ = std::filesystem::last_write_time(path);
  try {
    open();
  } catch (...) {
    close();
    throw;
  }
}

Store::~Store() { close(); }

void Store::open() {
  close();
  try {
    set_up(false);
  } catch (const DiskFull&) {
    if (!keeps_format() || !open_on_full_disk()) throw;
  }
}

bool Store::open_on_full_disk() {
  database_.reset();
  bool has_room = !lock_;
  if (lock_) lock_->without_readers([&] { has_room = move_log_away(file_); });
  if (has_room) set_up(true);
  return has_room;
}

void Store::set_up(bool is_disk_full) {
  database_ = connect(path_, frozen_at_.has_value());
  try {
    // A connection that is alone keeps the log's index in its own memory, and not in a file.
    if (is_disk_full)
      database_->exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY");
    const int version = schema_version(*database_, path_);
    if (access_ != Access::kCreate && version == 0) throw InputError({path_}, "the store is empty");
    if (keeps_format()) read_as_newest(*database_, version);
    if (access_ == Access::kRead) return;
    // Gives the space of a deleted run back. It can only be chosen before the first table.
    if (version == 0) database_->exec("PRAGMA auto_vacuum = FULL");
    choose_journal(*database_, path_, version == 0, disk_ == Disk::kNetwork);
    if (!keeps_format()) migrate(*database_, version);
  } catch (const SQLite::Exception& error) {
    throw_write_failure(*database_, path_, error);
  }
  inode_ = inode_of(file_).value_or(0);
  log_inode_ = database_->execAndGet("PRAGMA journal_mode").getString() == "wal"
                   ? inode_of(file_ + "-wal").value_or(0)
                   : 0;
}

void Store::close() {
  database_.reset();
  if (lock_ && has_spare_log(file_)) lock_->without_readers([&] { move_log_back(file_); });
}

void Store::transact(const std::function<void()>& work) {
  if (sqlite3_get_autocommit(database_->getHandle()) == 0) {
    work();
    return;
  }
  try {
    // A deferred transaction that reads first would fail with SQLITE_BUSY instead of waiting.
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    work();
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    require_files_in_place();
    throw_write_failure(*database_, path_, error);
  }
  require_files_in_place();
}

void Store::transact_even_if_full(const std::function<void()>& work) {
  try {
    transact(work);
  } catch (const DiskFull&) {
    if (!open_on_full_disk()) {
      throw WriteFailure(path_ +
                         ": the disk is full; close every program that is reading the store, and "
                         "set TMPDIR to a folder on another disk");
    }
    transact(work);
    open();
  }
}

// SQLite would keep writing to files that were moved or deleted.
void Store::require_files_in_place() {
  const bool is_moved = inode_ != 0 && is_gone(file_, inode_);
  if (!lock_ || (!is_moved && (log_inode_ == 0 || !is_gone(file_ + "-wal", log_inode_)))) return;
  const auto name = is_moved ? lock_->current_name() : std::filesystem::path(file_);
  // This also leaves no log behind, which another store of this name would mistake for its own.
  const bool is_whole = empty_log(std::chrono::seconds(5));
  if (!name) {
    throw WriteFailure(path_ +
                       ": the store was removed, replaced or moved to another disk while in use, "
                       "so no more games can be kept in it");
  }
  throw WriteFailure(fmt::format("{0}: {1} while in use; {2} has {3}, and resumes with --db {2}",
                                 path_, is_moved ? "the store was moved" : "its log was removed",
                                 name->string(),
                                 is_whole ? "all the games" : "all but the last games"));
}

void Store::checkpoint() {
  // What a reader or a full disk holds back now is left for the next time.
  sqlite3_wal_checkpoint_v2(database_->getHandle(), "main", SQLITE_CHECKPOINT_PASSIVE, nullptr,
                            nullptr);
}

bool Store::empty_log(std::chrono::milliseconds patience) {
  const int usual = database_->execAndGet("PRAGMA busy_timeout").getInt();
  database_->setBusyTimeout(static_cast<int>(patience.count()));
  const int result = sqlite3_wal_checkpoint_v2(database_->getHandle(), "main",
                                               SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  database_->setBusyTimeout(usual);
  return result == SQLITE_OK;
}

void Store::read_at_once(const std::function<void()>& work) const {
  std::optional<SQLite::Transaction> reading;
  if (sqlite3_get_autocommit(database_->getHandle()) != 0) reading.emplace(*database_);
  work();
}

void Store::require_unchanged() const {
  if (frozen_at_ && frozen_at_ != std::filesystem::last_write_time(path_))
    throw std::runtime_error(path_ +
                             ": its owner changed the store while it was being read; try again");
}

void Store::copy_to(const std::filesystem::path& file) const {
  const auto copy = connect(file, false);
  try {
    copy->exec("PRAGMA journal_mode = OFF");
    if (SQLite::Backup(*copy, *database_).executeStep() != SQLITE_DONE)
      throw SQLite::Exception("it is locked", SQLITE_BUSY);
  } catch (const SQLite::Exception& error) {
    throw std::runtime_error(fmt::format("{}: cannot copy the store: {}", path_, error.what()));
  }
  require_unchanged();
}

}  // namespace spar
