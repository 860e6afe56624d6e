#include "coordinator/store/backup.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>

#include "coordinator/store/store.h"
#include "coordinator/store/store_files.h"

namespace spar {
namespace {

// A copy that filled the store's disk would stop the coordinator.
void require_room_for_copy(const std::string& store_path, const std::filesystem::path& file) {
  std::uintmax_t bytes = 0;
  for (const std::filesystem::path& part : files_of_store(store_path))
    bytes += exists(part) ? file_size(part) : 0;
  if (space(file).available > bytes + (bytes / 8)) return;
  throw std::runtime_error(fmt::format("{} has no room for a copy of the store, of {} MB",
                                       absolute(file).parent_path().string(), 1 + (bytes >> 20)));
}

// The file is unlinked before it is read, so an interrupted download leaves nothing behind.
std::ifstream unnamed_backup(const std::string& store_path) {
  std::string file = store_path + ".copy-XXXXXX";
  const int descriptor = mkstemp(file.data());
  if (descriptor < 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + file);
  close(descriptor);
  std::ifstream copy(file, std::ios::binary);
  try {
    write_backup(store_path, file);
  } catch (...) {
    unlink(file.c_str());
    throw;
  }
  unlink(file.c_str());
  return copy;
}

}  // namespace

void write_backup(const std::string& store_path, const std::filesystem::path& file) {
  const Store store(store_path, Store::Access::kRead);
  require_room_for_copy(store_path, file);
  store.copy_to(file);
}

void stream_backup(const std::string& store_path,
                   const std::function<void(std::string_view)>& write) {
  std::ifstream copy = unnamed_backup(store_path);
  copy.exceptions(std::ios::badbit);
  std::string piece(1 << 16, '\0');
  while (copy.read(piece.data(), std::ssize(piece)).gcount() > 0)
    write(std::string_view(piece).substr(0, copy.gcount()));
}

}  // namespace spar
