#include "coordinator/config/submission.h"

#include <fstream>

#include <fmt/core.h>

#include "engine/input/input_error.h"

namespace spar {
namespace {

std::string read_bytes(const std::filesystem::path& path, std::size_t most) {
  std::ifstream in(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  std::string bytes;
  std::string block(std::size_t{1} << 16, '\0');
  while (in.read(block.data(), std::ssize(block)).gcount() > 0) {
    bytes.append(block, 0, in.gcount());
    if (bytes.size() > most) {
      throw InputError({path.string()}, fmt::format("a run carries at most {} MiB of files",
                                                    Submission::kMostBytes >> 20));
    }
  }
  if (!in.eof()) throw InputError({path.string()}, "cannot read this file");
  return bytes;
}

}  // namespace

std::optional<InputFile> CarriedFiles::find(const std::filesystem::path& path) {
  const std::string key = path.lexically_normal().string();
  if (!files_.contains(key)) {
    std::error_code ignored;
    if (missing_ == Missing::kAbsent || (path != "-" && !exists(path, ignored)))
      return std::nullopt;
    auto bytes =
        std::make_shared<std::string>(read_bytes(path, Submission::kMostBytes - packed_bytes_));
    packed_bytes_ += bytes->size();
    files_.emplace(key, std::move(bytes));
  }
  return InputFile(path, files_.at(key));
}

}  // namespace spar
