#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace spar {

// The private folder through which the jobs of a launch find each other: tokens, the coordinator's
// address, scripts and logs.
class LaunchFolder {
 public:
  // Throws InputError if Slurm cannot write logs to this path.
  explicit LaunchFolder(const std::string& path);

  // Throws InputError if it is there already, and open to others.
  void create() const;

  [[nodiscard]] std::string file(std::string_view name) const { return (path_ / name).string(); }
  // Both return the file's path. A token is generated if `token` is empty and there is no file.
  std::string write(std::string_view name, std::string_view text) const;  // NOLINT(*-nodiscard)
  [[nodiscard]] std::string token_file(std::string_view name, const std::string& token) const;

  // For sbatch's --output, where `pattern` may have its % codes.
  [[nodiscard]] std::string log_pattern(std::string_view pattern) const;
  // The jobs' names, which no other folder has.
  [[nodiscard]] std::string workers_job() const;
  [[nodiscard]] std::string coordinator_job() const { return workers_job() + "-coordinator"; }

 private:
  std::filesystem::path path_;
};

}  // namespace spar
