// How SQLite is opened and set up. For the sources of the store alone.
#pragma once

#include <memory>
#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

#include "coordinator/store/store.h"

namespace spar {

struct DiskFull : WriteFailure {
  using WriteFailure::WriteFailure;
};

// Whether nobody has it open, and this user may not write it. SQLite then reads it only if told
// that it is immutable, or else leaves files beside it that its owner cannot write.
bool is_out_of_reach(const std::string& path);

std::unique_ptr<SQLite::Database> connect(const std::string& path, bool is_immutable);

// For a writer. WAL, unless the store is on a network disk now or has ever been.
void choose_journal(SQLite::Database& database, const std::string& path, bool is_new,
                    bool is_shared);

// Whether the disk is full, or this user's quota.
bool is_for_lack_of_room(const SQLite::Database& database, const SQLite::Exception& error);

// A WriteFailure, unless the cause is damage, which may concern one run alone.
[[noreturn]] void throw_write_failure(const SQLite::Database& database, const std::string& path,
                                      const SQLite::Exception& error);

}  // namespace spar
