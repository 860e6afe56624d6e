#pragma once

#include <concepts>
#include <filesystem>
#include <memory>
#include <string>

namespace spar {

using SharedBytes = std::shared_ptr<const std::string>;

// A file to read. If its contents are at hand, the disk is not touched, and `path` only names it.
struct InputFile {
  // NOLINTNEXTLINE(*-explicit-*, *-pass-by-value): whatever makes a path will do.
  InputFile(const std::convertible_to<std::filesystem::path> auto& name, SharedBytes contents = {})
      : path(name), bytes(std::move(contents)) {}

  std::filesystem::path path;
  SharedBytes bytes;
};

}  // namespace spar
