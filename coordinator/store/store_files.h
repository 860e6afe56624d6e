// A store as the file system sees it.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace spar {

inline constexpr const char* kWorkerTokenSuffix = ".worker-token";

// The store, and the files that SQLite and spar may keep beside it.
std::vector<std::filesystem::path> files_of_store(const std::filesystem::path& store);

// Whether it is an SQLite database, or has the name of a file that goes with one. Asking about a
// store that this process has open drops the process's locks on it.
bool belongs_to_a_store(const std::filesystem::path& file);

// Whether a regular file begins with `magic`. A pipe is left unread, since it can be read only
// once.
bool has_magic_bytes(const std::filesystem::path& file, std::string_view magic);

// For a file or a folder. False, with errno set, if it fails.
bool sync_to_disk(const std::filesystem::path& path);

}  // namespace spar
