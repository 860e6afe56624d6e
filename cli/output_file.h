#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace spar {

// Throws InputError if replace_file could not write `path`, so that a run fails before its games.
void check_writable(const std::filesystem::path& path);

// The same, and also if `output` is one of `inputs`, or its name promises what it will not be.
void check_output_file(const std::filesystem::path& output,
                       std::span<const std::filesystem::path> inputs);

// Whatever happens, `path` holds either its old contents or all of `text`.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace spar
