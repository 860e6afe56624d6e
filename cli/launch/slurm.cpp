#include "cli/launch/slurm.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "engine/base/detailed_error.h"
#include "engine/base/words.h"
#include "worker/process/tool.h"

namespace spar {

std::string shell_command(const Words& words) {
  std::string command;
  for (const std::string& word : words)
    append_word(command, "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'");
  return command;
}

void prepare_slurm(const Words& sbatch_arguments) {
  constexpr auto kRefused = std::to_array<std::array<std::string_view, 3>>({
      {"--array", "-a", "--workers sets the array"},
      {"--clusters", "-M", "set SLURM_CLUSTERS, which reaches all of Slurm's commands"},
      {"--wait", "-W", "spar status shows when the run has ended"},
  });
  for (const std::string& word : sbatch_arguments) {
    for (const auto& [flag, letter, instead] : kRefused) {
      if (word.substr(0, word.find('=')) == flag || word.starts_with(letter))
        throw InputError(fmt::format("sbatch cannot be given {}; {}", flag, instead));
    }
  }
  // Variables with the effect of those flags, and filters that would hide spar's jobs.
  for (const char* variable :
       {"SBATCH_ARRAY_INX", "SBATCH_CLUSTERS", "SBATCH_WAIT", "SQUEUE_ACCOUNT", "SQUEUE_PARTITION",
        "SQUEUE_QOS", "SQUEUE_STATES", "SCANCEL_ACCOUNT", "SCANCEL_INTERACTIVE",
        "SCANCEL_PARTITION", "SCANCEL_QOS", "SCANCEL_STATE", "SCANCEL_WCKEY"})
    unsetenv(variable);  // NOLINT(concurrency-mt-unsafe): no thread has started.
}

Words run_slurm(const std::string& command, const Words& arguments) {
  const Program program{
      .file = located({"Slurm"}, [&] { return find_program(command, "/nonexistent"); }),
      .args = arguments,
      .folder = std::filesystem::current_path()};
  const std::atomic<bool> never = false;
  Words lines;
  run_tool(program, std::chrono::minutes(5), never,
           [&](std::string_view line) { lines.emplace_back(line); });
  return lines;
}

std::string submit_job(Words arguments, const std::filesystem::path& script) {
  arguments.insert(arguments.end(), {"--parsable", script.string()});
  const Words lines = run_slurm("sbatch", arguments);
  for (const std::string& line : lines) {
    // "JOB" or "JOB;CLUSTER", perhaps among warnings.
    std::string job = line.substr(0, line.find(';'));
    if (!job.empty() && std::ranges::all_of(job, is_digit)) return job;
  }
  throw DetailedError("sbatch named no job", lines);
}

}  // namespace spar
