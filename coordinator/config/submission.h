// A config with all the files that it reads, so that it can be read where they are not.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/input/input_file.h"

namespace spar {

struct Submission {
  static constexpr std::size_t kMostBytes = std::size_t{512} << 20;
  static constexpr std::size_t kMostFiles = 1000;

  std::string config;                        // One of the files.
  std::vector<std::string> overrides;        // As for --set.
  std::map<std::string, SharedBytes> files;  // By lexically normal path.
};

// Where the files of a submitted config come from. Nothing else stands between it and the disk.
class CarriedFiles {
 public:
  enum class Missing : std::uint8_t { kAbsent, kPackFromDisk };

  CarriedFiles(std::map<std::string, SharedBytes> files, Missing missing)
      : files_(std::move(files)), missing_(missing) {}

  // Throws InputError if packing it would make the submission too large.
  std::optional<InputFile> find(const std::filesystem::path& path);

  [[nodiscard]] const std::map<std::string, SharedBytes>& all() const { return files_; }

 private:
  std::map<std::string, SharedBytes> files_;
  Missing missing_;
  std::size_t packed_bytes_ = 0;
};

}  // namespace spar
