#pragma once

#include <filesystem>
#include <string_view>

namespace spar {

// Throws InputError if replace_file could not write `path`, so that a run fails before its games.
void check_writable(const std::filesystem::path& path);

// Whatever happens, `path` holds either its old contents or all of `text`.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace spar
