#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace spar {

// Throws InputError if replace_file could not write `path`, so that a run fails before its games.
void check_writable(const std::filesystem::path& path);

// The same, and also if `output` is a store or one of `inputs`, or is named "-" or as compressed.
void check_output_file(const std::filesystem::path& output,
                       std::span<const std::filesystem::path> inputs,
                       const std::string& flag = "--output");

// Whatever happens, `path` holds either its old contents or all of `text`, and keeps its
// permissions. Throws InputError if it is a store.
void replace_file(const std::filesystem::path& path, std::string_view text);

// Whether replace_file would overwrite any data.
bool would_replace(const std::filesystem::path& path);

}  // namespace spar
