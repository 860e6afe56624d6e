#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace spar {

using SharedBytes = std::shared_ptr<const std::string>;

// A file to read. If `bytes` has its contents, the disk is not touched, and `path` only names it.
struct InputFile {
  // NOLINTNEXTLINE(*-explicit-*, *-pass-by-value): whatever makes a path will do.
  InputFile(const std::convertible_to<std::filesystem::path> auto& name, SharedBytes contents = {})
      : path(name), bytes(std::move(contents)) {}

  std::filesystem::path path;
  SharedBytes bytes;
};

inline bool is_named_as_compressed(const std::filesystem::path& file) {
  const auto ending = file.extension();
  return ending == ".gz" || ending == ".xz" || ending == ".zst" || ending == ".zip";
}

// Calls `take` with the bytes of a file, a block at a time. Throws InputError.
void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take);

}  // namespace spar
