// How SQLite is opened and set up. For the sources of the store alone.
#pragma once

#include <memory>
#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

namespace spar {

// Whether nobody has it open, and this user may not write it. SQLite then reads it only if told
// that it is immutable, or else leaves files beside it that its owner cannot write.
bool is_out_of_reach(const std::string& path);

std::unique_ptr<SQLite::Database> connect(const std::string& path, bool is_immutable);

// For a writer. Once a store has been on a network disk, it is treated so wherever it seems to be.
void choose_journal(SQLite::Database& database, const std::string& path, bool is_new,
                    bool is_shared);

// A WriteFailure, unless the cause is damage, which may concern one run alone.
[[noreturn]] void throw_write_failure(const std::string& path, const SQLite::Exception& error);

}  // namespace spar
