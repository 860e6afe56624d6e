#pragma once

#include <cstdint>
#include <string>

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace spar {

// The version of the schema that `database` holds, or 0 if it is empty. Throws InputError if it is
// not a spar store, or is from a newer spar. It writes nothing.
int schema_version(SQLite::Database& database, const std::string& path);

// Lets this connection read `database` as if it had been migrated. It writes nothing.
void read_as_newest(SQLite::Database& database, int version);

// Deletes a run from a store of an older format, which a full disk has no room to migrate. False,
// and nothing is done, if the format is the newest.
bool delete_if_older(SQLite::Database& database, std::int64_t run);

// Brings `database` from `version` to the newest schema, all or nothing.
void migrate(SQLite::Database& database, int version);

}  // namespace spar
