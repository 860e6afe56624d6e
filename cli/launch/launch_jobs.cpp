#include "cli/launch/launch_jobs.h"

#include <unistd.h>

#include <cerrno>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/arguments/engine_options.h"
#include "cli/arguments/network.h"
#include "cli/launch/slurm.h"
#include "cli/runs/try_engines.h"
#include "coordinator/config/engines_file.h"
#include "engine/base/digest.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Words spar_command(const Words& arguments) {
  // In the tarball's build, /proc/self/exe is the dynamic loader, and argv[0] is the launcher.
  const fs::path started_as = program_invocation_name;
  Words words = {started_as.is_absolute() ? started_as : fs::read_symlink("/proc/self/exe")};
  append(words, arguments);
  return words;
}

// In one word with its value, which may begin with a dash.
void pass_on(const Arguments& arguments, std::string_view flag, Words& words) {
  for (const std::string& value : arguments.all(flag))
    words.push_back(fmt::format("{}={}", flag, value));
}

Words jobs_named(const std::string& name) {
  return {"--name=" + name, fmt::format("--user={}", getuid())};
}

// The user's arguments come between our defaults and what we rely on.
std::string submit_script(Words defaults, const Arguments& arguments, const Words& needs,
                          const std::string& script) {
  append(defaults, {"--open-mode=append"});
  append(defaults, arguments.all("--"));
  append(defaults, needs);
  append(defaults, {"--requeue", "--nodes=1", "--ntasks=1"});
  return submit_job(std::move(defaults), script);
}

std::string script_head() {
  return fmt::format("#!/bin/sh\ncd {} || exit\n", shell_command({fs::current_path().string()}));
}

// An engines file that allows the config's own commands. JSON is valid YAML.
std::string engines_text(const Config& config) {
  Json listed = Json::object();
  for (const ListedEngine& engine : with_commands({}, config)) {
    std::string name = player_name_in(engine.name);
    if (!is_engine_name(name)) name = fmt::format("_{}", listed.size());
    listed[name] = {{"command", engine.program.file.string()},
                    {"args", engine.program.args},
                    {"dir", engine.program.folder.string()}};
  }
  return listed.empty() ? "" : listed.dump(2) + "\n";
}

}  // namespace

bool has_coordinator(const LaunchFolder& folder) {
  Words query = jobs_named(folder.coordinator_job());
  append(query, {"--all", "--noheader", "--format=job %i"});
  return std::ranges::any_of(run_slurm("squeue", query),
                             [](const std::string& line) { return line.starts_with("job "); });
}

void cancel_jobs(const LaunchFolder& folder) {
  for (const std::string& name : {folder.coordinator_job(), folder.workers_job()})
    run_slurm("scancel", jobs_named(name));
}

std::string submit_coordinator(const Arguments& arguments, const Config& config,
                               const std::string& token, const LaunchFolder& folder) {
  Words command = spar_command({std::string(config.kind), "--cores=0", "--network-disk",
                                "--listen=" + arguments.text("--listen", "0.0.0.0:0"),
                                "--address-file=" + folder.file("address"),
                                "--token-file=" + folder.token_file("token", token),
                                "--worker-token-file=" + folder.token_file("worker-token", "")});
  for (const std::string_view flag : kCoordinatorFlags) pass_on(arguments, flag, command);
  pass_on(arguments, kEnginesOption.name, command);
  // A branch may move before the job starts, or is requeued.
  for (std::size_t i = 0; i < config.players.size(); ++i) {
    if (const auto& external = config.players[i]->external; external && !external->ref.empty())
      command.push_back(fmt::format("--set=players.{}.commit='{}'", i, external->commit));
  }
  append(command, {"--", arguments.text("CONFIG")});
  Words cancel_workers = jobs_named(folder.workers_job());
  cancel_workers.insert(cancel_workers.begin(), "scancel");

  const std::string script = folder.write(
      "coordinator.sh",
      fmt::format("{}trap 'exit 143' TERM\n{}\nstatus=$?\n"
                  "# After a signal it may be requeued, and will need its workers.\n"
                  "[ $status -ge 128 ] || {}\nexit $status\n",
                  script_head(), shell_command(command), shell_command(cancel_workers)));
  return submit_script({"--output=" + folder.log_pattern("coordinator.log")}, arguments,
                       {"--job-name=" + folder.coordinator_job(), "--cpus-per-task=1", "--hold"},
                       script);
}

Words worker_words(const Arguments& arguments, const Config* config, const std::string& token,
                   const LaunchFolder& folder) {
  Words command = spar_command({"worker", "--idle-exit=" + arguments.text("--idle-exit", "900")});
  for (const char* flag : {"--connect", "--address-file", "--tls-ca", "--engines", "--syzygy"})
    pass_on(arguments, flag, command);
  for (const char* flag : {"--tls", "--pin"}) {
    if (arguments.has(flag)) command.emplace_back(flag);
  }
  if (!names_a_coordinator(arguments)) {
    append(command, {"--address-file=" + folder.file("address"),
                     "--token-file=" + folder.file("worker-token")});
  } else if (!token.empty()) {
    // One file per coordinator, since workers of an earlier launch may still need theirs.
    const std::string coordinator = arguments.text("--connect", arguments.text("--address-file"));
    command.push_back(
        "--token-file=" +
        folder.token_file(digest_of_bytes(coordinator).substr(0, 8) + "-token", token));
  }
  if (config != nullptr) {
    fs::remove(folder.file("engines.yaml"));
    if (const std::string text = engines_text(*config); !text.empty())
      folder.write("engines.yaml", text);
  }
  if (!arguments.has(kEnginesOption.name) && !names_a_coordinator(arguments) &&
      fs::exists(folder.file("engines.yaml")))
    command.push_back("--engines=" + folder.file("engines.yaml"));
  return command;
}

Json submit_workers(const Arguments& arguments, const Words& command, int workers, int cores,
                    const LaunchFolder& folder, const std::string& after) {
  constexpr int kLargestArray = 1000;  // Slurm's default.
  const std::string script =
      folder.write("worker.sh", fmt::format("{}exec {} --cores=\"$SLURM_CPUS_ON_NODE\"\n",
                                            script_head(), shell_command(command)));
  Words defaults = {"--output=" + folder.log_pattern("worker-%A_%a.log"),
                    fmt::format("--cpus-per-task={}", cores)};
  if (!after.empty()) defaults.push_back("--dependency=after:" + after);
  Json jobs = Json::array();
  for (int left = workers; left > 0; left -= kLargestArray) {
    jobs.push_back(submit_script(defaults, arguments,
                                 {"--job-name=" + folder.workers_job(),
                                  fmt::format("--array=1-{}", std::min(left, kLargestArray))},
                                 script));
    if (workers > kLargestArray) spdlog::info("submitted job {}", jobs.back().get<std::string>());
  }
  return jobs;
}

}  // namespace spar
