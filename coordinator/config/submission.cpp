#include "coordinator/config/submission.h"

#include <system_error>

#include <fmt/core.h>

#include "coordinator/config/yaml.h"
#include "engine/base/input_error.h"

namespace spar {

void Submission::replace_config(std::string text) {
  files.erase(std::filesystem::path(config).lexically_normal());
  if (config.empty() || config == kCommandLine) config = "the config";
  files[std::filesystem::path(config).lexically_normal()] =
      std::make_shared<std::string>(std::move(text));
}

SharedBytes read_bytes(const std::filesystem::path& path, std::size_t most) {
  std::string bytes;
  read_blocks(path, [&](std::string_view block) {
    if (bytes.append(block).size() <= most) return;
    throw InputError({path.string()}, fmt::format("a run can upload at most {} MiB of files",
                                                  Submission::kMostBytes >> 20));
  });
  return std::make_shared<std::string>(std::move(bytes));
}

std::optional<InputFile> CarriedFiles::find(const std::filesystem::path& path) {
  const std::string key = path.lexically_normal().string();
  if (!files_.contains(key)) {
    std::error_code ignored;
    if (missing_ == Missing::kAbsent || (path != "-" && !exists(path, ignored)))
      return std::nullopt;
    SharedBytes bytes = read_bytes(path, Submission::kMostBytes - packed_bytes_);
    packed_bytes_ += bytes->size();
    files_.emplace(key, std::move(bytes));
  }
  return InputFile(path, files_.at(key));
}

}  // namespace spar
