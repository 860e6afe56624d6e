#include "coordinator/store/store_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

namespace spar {
namespace {

constexpr auto kStoreSuffixes =
    std::to_array<std::string_view>({"", "-wal", "-shm", "-journal", kWorkerTokenSuffix});
constexpr std::string_view kSqliteMagic("SQLite format 3\0", 16);

}  // namespace

bool has_magic_bytes(const std::filesystem::path& file, std::string_view magic) {
  if (std::error_code ignored; !is_regular_file(file, ignored)) return false;
  std::string start(magic.size(), ' ');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == magic;
}

std::vector<std::filesystem::path> files_of_store(const std::filesystem::path& store) {
  std::vector<std::filesystem::path> files;
  files.reserve(kStoreSuffixes.size());
  for (const std::string_view suffix : kStoreSuffixes) files.emplace_back(store) += suffix;
  return files;
}

bool belongs_to_a_store(const std::filesystem::path& file) {
  std::error_code ignored;
  const std::string name = weakly_canonical(file, ignored);
  return std::ranges::any_of(kStoreSuffixes, [&](std::string_view suffix) {
    return name.ends_with(suffix) &&
           has_magic_bytes(name.substr(0, name.size() - suffix.size()), kSqliteMagic);
  });
}

bool sync_to_disk(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);  // NOLINT(*-vararg)
  if (descriptor < 0) return false;
  const bool is_synced = fsync(descriptor) == 0;
  return close(descriptor) == 0 && is_synced;
}

}  // namespace spar
