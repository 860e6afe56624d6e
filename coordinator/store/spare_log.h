// Even a deletion is first written to SQLite's log (WAL or journal), for which a full disk has no
// room. The log is then kept on another disk, with a symbolic link in its place, so that it is
// found after a crash. For the sources of the store alone.
#pragma once

#include <filesystem>

namespace spar {

// Makes SQLite follow those links, and no others. Call it once, before any connection is opened.
void follow_spare_logs();

bool has_spare_log(const std::filesystem::path& store);
// Throws InputError if there is such a link, and this user cannot follow it here.
void refuse_lost_log(const std::filesystem::path& store);

// No connection may have the store open. Both return false, and lose nothing, if there is no room.
bool move_log_away(const std::filesystem::path& store);
bool move_log_back(const std::filesystem::path& store);

}  // namespace spar
