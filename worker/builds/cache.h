// The folder in which workers keep builds and files. Several workers may share one.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>

#include "worker/process/descriptor.h"

namespace spar {

// An entry is a file or folder two levels down, with any siblings named ENTRY.built and ENTRY.used.
struct Cache {
  static constexpr std::uintmax_t kUsualBytes = 10'000'000'000;

  std::filesystem::path folder;
  std::uintmax_t most_bytes = kUsualBytes;

  // Removes the entries that were used longest ago, until the rest fit. It leaves those that are
  // held or were used in the last minutes, since a run that needs them would only make them again.
  void trim() const;
};

// These throw std::filesystem::filesystem_error, and Abandoned if `stop` is set while they wait.

// Keeps an entry from being removed while the result lives, and marks it as used. The entry itself
// need not exist yet.
Descriptor hold_entry(const std::filesystem::path& entry, const std::atomic<bool>& stop);
// Lets one worker at a time add to a folder of entries.
Descriptor lock_entries(const std::filesystem::path& folder, const std::atomic<bool>& stop);

// What says that the build in `entry` is complete.
std::filesystem::path built_mark(std::filesystem::path entry);

}  // namespace spar
