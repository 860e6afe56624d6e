// Copies of a store as it is at one moment, also while a coordinator writes to it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace spar {

// Into `file`, which must exist and be empty.
void write_backup(const std::string& store_path, const std::filesystem::path& file);

// Passes the copy on in pieces. It is first made beside the store, so that a slow reader does not
// hold up the writer.
void stream_backup(const std::string& store_path,
                   const std::function<void(std::string_view)>& write);

}  // namespace spar
