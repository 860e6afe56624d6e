#include "cli/output/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <system_error>

#include <fmt/core.h>

#include "cli/output/atomic_file.h"
#include "coordinator/store/store_files.h"
#include "engine/base/input_error.h"
#include "engine/base/input_file.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

// Standard output may be redirected to a regular file, which must not be replaced.
bool is_standard_output(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path, "/proc/self/fd/1", ignored);
}

// Devices and pipes cannot be replaced by renaming.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || is_standard_output(path);
}

bool write_to_stream(const fs::path& path, std::string_view text) {
  if (is_standard_output(path))
    return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
           std::fflush(stdout) == 0;
  return static_cast<bool>(std::ofstream(path, std::ios::binary) << text << std::flush);
}

void refuse_store(const fs::path& path) {
  if (belongs_to_a_store(path))
    throw InputError({path.string()}, "this is a store, or part of one; name another file");
}

}  // namespace

void check_writable(const fs::path& path) {
  std::error_code error;
  if (path.empty()) throw InputError("the name of the output file is empty");
  if (fs::is_directory(path, error) || !path.has_filename()) {
    throw InputError({path.string()}, "cannot write: this is a folder");
  }
  // The dot makes access() fail if the parent is a file.
  const fs::path folder = path.parent_path() / ".";
  if ((fs::exists(path, error) && access(path.c_str(), W_OK) != 0) ||
      (!is_stream(path) && access(folder.c_str(), W_OK) != 0)) {
    throw InputError({path.string()}, "cannot write: " + std::generic_category().message(errno));
  }
}

void check_output_file(const fs::path& output, std::span<const fs::path> inputs,
                       const std::string& flag) {
  if (output == "-") throw InputError({flag}, "name a file; standard output is /dev/stdout");
  if (is_named_as_compressed(output))
    throw InputError({flag}, "spar does not compress what it writes; leave out the " +
                                 output.extension().string());
  check_writable(output);
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    if (fs::weakly_canonical(fs::absolute(output), ignored) ==
        fs::weakly_canonical(fs::absolute(input), ignored)) {
      throw InputError(
          {flag}, fmt::format("this would overwrite {}, which the command reads", input.string()));
    }
  }
  refuse_store(output);
}

void replace_file(const fs::path& path, std::string_view text) {
  refuse_store(path);
  if (is_stream(path)) {
    if (write_to_stream(path, text)) return;
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
  AtomicFile copy(path, path, 0666);
  copy.append(text);
  copy.commit();
}

bool would_replace(const fs::path& path) {
  std::error_code ignored;
  return !is_stream(path) && fs::exists(path, ignored) && !fs::is_empty(path, ignored);
}

}  // namespace spar
