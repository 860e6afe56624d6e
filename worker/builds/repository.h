// An engine's git repository. All throw Abandoned once `stop` is set.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "engine/base/program.h"
#include "worker/process/descriptor.h"

namespace spar {

// The full hash that a branch or tag, or HEAD, has there now. It fetches nothing. Throws
// InputError.
std::string find_commit(const std::string& repository, const std::string& ref,
                        const std::atomic<bool>& stop);

struct CommitFacts {
  std::string hash;  // In full.
  std::string subject;
  std::int64_t time = 0;
  std::optional<std::int64_t> bench;  // That its message gives.
};

// A bare copy of a repository and its Git LFS files, as two entries of a cache's `folder`. Only
// one may be in use for a folder at a time. Throws DetailedError.
class Mirror {
 public:
  Mirror(std::string origin, std::filesystem::path folder, const std::atomic<bool>& stop);

  // Fetches it if need be. `commit` is a hash or the start of one.
  [[nodiscard]] CommitFacts fetch(const std::string& commit) const;
  // Into a new folder of that name, beside the copy.
  void check_out(const std::string& hash, const std::string& name) const;

 private:
  Words git(Words arguments) const;  // NOLINT(*-nodiscard)
  [[nodiscard]] bool succeeds(Words arguments) const;
  [[nodiscard]] std::optional<std::string> find(const std::string& commit) const;
  void fetch_lfs_files(const std::string& checkout) const;

  std::string origin_;
  std::filesystem::path folder_;
  const std::atomic<bool>* stop_;
  Descriptor held_;
};

}  // namespace spar
