#include "cli/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/core.h>

#include "engine/entropy.h"
#include "engine/input/input_error.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

// Devices and pipes, such as /dev/stdout, cannot be replaced by renaming.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

bool write_through(const fs::path& path, std::string_view text, bool to_disk) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "we"),
                                                             std::fclose);
  return file && std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
         std::fflush(file.get()) == 0 && (!to_disk || fsync(fileno(file.get())) == 0);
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

void check_output_file(const fs::path& output, std::span<const fs::path> inputs) {
  if (output == "-") throw InputError({"--output"}, "name a file; standard output is /dev/stdout");
  if (output.extension() == ".gz")
    throw InputError({"--output"}, "spar does not compress what it writes; leave out the .gz");
  check_writable(output);
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    if (fs::weakly_canonical(fs::absolute(output), ignored) ==
        fs::weakly_canonical(fs::absolute(input), ignored)) {
      throw InputError({"--output"}, fmt::format("this would overwrite {}, which the command reads",
                                                 input.string()));
    }
  }
}

void replace_file(const fs::path& path, std::string_view text) {
  const auto failure = [&] {
    return std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  };
  if (is_stream(path)) {
    if (!write_through(path, text, false)) throw failure();
    return;
  }
  const fs::path target = fs::weakly_canonical(path);
  const fs::path draft = target.parent_path() / fmt::format(".spar-{:x}.tmp", unpredictable());
  if (!write_through(draft, text, true) || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    throw failure();
  }
}

}  // namespace spar
