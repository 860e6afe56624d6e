// A config with all the files that it reads, so that another machine can load it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/input_file.h"

namespace spar {

struct Submission {
  static constexpr std::size_t kMostBytes = std::size_t{512} << 20;
  static constexpr std::size_t kMostFiles = 1000;

  std::string config;                        // One of the files.
  std::vector<std::string> overrides;        // As for --set.
  std::map<std::string, SharedBytes> files;  // By lexically normal path.

  // The files that the text names are found as they were by the config before.
  void replace_config(std::string text);
};

// All of a file that is to be sent. Throws InputError if it has more than `most` bytes.
SharedBytes read_bytes(const std::filesystem::path& path, std::size_t most);

// The files of a submitted config. Only this class keeps it from reading the coordinator's disk.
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
