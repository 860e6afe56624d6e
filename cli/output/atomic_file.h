#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string_view>

#include "worker/process/descriptor.h"

namespace spar {

// A temporary file that commit() syncs and renames to `target`. Without that, it is removed.
// All calls throw std::system_error.
class AtomicFile {
 public:
  // With the owner and permissions of `model`, if that exists, and else with `usual` less the
  // umask.
  AtomicFile(const std::filesystem::path& target, const std::filesystem::path& model, mode_t usual);
  ~AtomicFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void append(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path target_;
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace spar
