#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/views/json.h"

namespace spar {

// A temporary folder, removed with all it holds.
class Scratch {
 public:
  explicit Scratch(const std::filesystem::path& parent);
  Scratch() : Scratch(std::filesystem::temp_directory_path()) {}
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch(Scratch&&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  Scratch& operator=(Scratch&&) = delete;

  [[nodiscard]] std::string path(std::string_view name = "") const { return folder_ / name; }
  // Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;  // NOLINT(*-nodiscard)

 private:
  std::filesystem::path folder_;
};

std::string contents_of(const std::filesystem::path& file);
std::string gzipped(const std::string& bytes);

// A path in the repository.
std::string source_path(std::string_view relative);

std::vector<Json> json_lines(std::string_view text);
// The rows of a file in tests/data.
std::vector<Json> vectors(std::string_view name);

}  // namespace spar
