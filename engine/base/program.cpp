#include "engine/base/program.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "engine/base/digest.h"
#include "engine/base/input_error.h"
#include "engine/base/input_file.h"
#include "engine/base/words.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_executable(const fs::path& path) {
  return is_file(path) && access(path.c_str(), X_OK) == 0;
}

std::string read_digest(const fs::path& path) {
  Digest digest;
  read_blocks(path, [&](std::string_view block) { digest.add(block); });
  return digest.hex();
}

// An engine with its network is large, and is checked whenever it is started. Any write to a file
// changes its ctime, so only then is it read again.
std::string digest_of_file(const fs::path& path) {
  static std::mutex mutex;
  static std::map<std::string, std::string> known;
  struct stat file = {};
  if (stat(path.c_str(), &file) != 0) return read_digest(path);
  const std::string version = fmt::format("{} {} {} {}.{}", file.st_dev, file.st_ino, file.st_size,
                                          file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
  const std::scoped_lock lock(mutex);
  if (!known.contains(version)) known.emplace(version, read_digest(path));
  return known.at(version);
}

}  // namespace

fs::path find_program(const std::string& command, const fs::path& folder) {
  fs::path near = fs::absolute(folder / (command.starts_with("./") ? command.substr(2) : command));
  if (is_executable(near)) return near;
  if (command.find('/') == std::string::npos) {
    // Debian keeps its engines in /usr/games, which root's PATH lacks.
    const char* given = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): nothing writes it.
    const std::string places =
        fmt::format("{}:/usr/games", given != nullptr ? given : "/usr/bin:/bin");
    for (const std::string_view place : split(places, ':')) {
      if (const fs::path file = fs::path(place) / command; is_executable(file))
        return fs::absolute(file);
    }
  }
  if (is_file(near))
    throw InputError(fmt::format("{} is not executable; try chmod +x", quote(command)));
  throw InputError(fmt::format("there is no program {}{}", quote(command),
                               command.find(' ') == std::string::npos
                                   ? ""
                                   : "; its arguments go in args, since no shell splits them"));
}

std::string digest_of(const Program& program) {
  Digest digest;
  digest.add(digest_of_file(program.file));
  for (const std::string& word : program.args) {
    const std::size_t value = word.starts_with('-') ? word.find('=') + 1 : 0;
    const auto contents = digest_of_input(word.substr(value), program.folder);
    digest.add(fmt::format("\n{}", contents ? word.substr(0, value) + *contents : word));
  }
  return digest.hex();
}

bool is_named_as_data(const fs::path& file) {
  constexpr auto kData = std::to_array<std::string_view>(
      {".bin", ".cfg",  ".conf",        ".gz",   ".ini",     ".json",   ".net",
       ".nn",  ".nnue", ".npy",         ".npz",  ".onnx",    ".params", ".pb",
       ".pt",  ".pth",  ".safetensors", ".toml", ".weights", ".yaml",   ".yml"});
  return std::ranges::count(kData, lower_case(file.extension().string())) > 0;
}

std::optional<std::string> digest_of_input(std::string_view word, const fs::path& folder) {
  const fs::path file = folder / word;
  constexpr auto kCode = std::to_array<std::string_view>(
      {".dll", ".exe", ".jar", ".js", ".lua", ".mjs", ".pl", ".py", ".rb", ".sh", ".so", ".wasm"});
  const bool is_input = is_named_as_data(file) ||
                        std::ranges::count(kCode, lower_case(file.extension().string())) > 0;
  if (is_input ? !is_file(file) : !is_executable(file)) return std::nullopt;
  return digest_of_file(file);
}

}  // namespace spar
