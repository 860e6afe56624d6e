#include <unistd.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/engine_options.h"
#include "cli/launch_folder.h"
#include "cli/local_run.h"
#include "cli/network.h"
#include "cli/output_file.h"
#include "cli/slurm.h"
#include "cli/store_options.h"
#include "cli/try_engines.h"
#include "coordinator/config/engines_file.h"
#include "coordinator/figures.h"
#include "engine/digest.h"
#include "engine/input/names.h"
#include "engine/input/words.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

// They go to the coordinator's job as they are.
constexpr std::array kCoordinatorFlags = {"--set", "--db", "--output", "--audit", "--web"};

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Words spar_command(const Words& arguments) {
  Words words = {fs::read_symlink("/proc/self/exe").string()};
  append(words, arguments);
  return words;
}

// In one word with its value, which may begin with a dash.
void pass_on(const Arguments& arguments, std::string_view flag, Words& words) {
  for (const std::string& value : arguments.all(flag))
    words.push_back(fmt::format("{}={}", flag, value));
}

void refuse_flags(const Arguments& arguments, const auto& flags, std::string_view why) {
  for (const std::string_view flag : flags) {
    if (arguments.has(flag)) throw InputError(fmt::format("{} {}", flag, why));
  }
}

Words jobs_named(const std::string& name) {
  return {"--name=" + name, fmt::format("--user={}", getuid())};
}

bool has_coordinator(const LaunchFolder& folder) {
  Words query = jobs_named(folder.coordinator_job());
  append(query, {"--noheader", "--format=job %i"});
  return std::ranges::any_of(run_slurm("squeue", query),
                             [](const std::string& line) { return line.starts_with("job "); });
}

void cancel(const LaunchFolder& folder) {
  for (const std::string& name : {folder.coordinator_job(), folder.workers_job()})
    run_slurm("scancel", jobs_named(name));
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

// It is held, so that it cannot end before there are workers for it to cancel.
std::string submit_coordinator(const Arguments& arguments, const Config& config,
                               const LaunchFolder& folder) {
  Words command = spar_command({std::string(config.kind()), "--cores=0", "--network-disk",
                                "--listen=" + arguments.text("--listen", "0.0.0.0:0"),
                                "--address-file=" + folder.file("address"),
                                "--token-file=" + folder.token_file("token", read_token(arguments)),
                                "--worker-token-file=" + folder.token_file("worker-token", "")});
  for (const std::string_view flag : kCoordinatorFlags) pass_on(arguments, flag, command);
  pass_on(arguments, kEnginesOption.name, command);
  append(command, {"--", arguments.text("CONFIG")});
  Words dismissal = jobs_named(folder.workers_job());
  dismissal.insert(dismissal.begin(), "scancel");

  const std::string script =
      folder.write("coordinator.sh",
                   fmt::format("{}trap 'exit 143' TERM\n{}\nstatus=$?\n"
                               "# After a signal it may be requeued, and will need its workers.\n"
                               "[ $status -ge 128 ] || {}\nexit $status\n",
                               script_head(), shell_command(command), shell_command(dismissal)));
  return submit_script({"--output=" + folder.log_pattern("coordinator.log")}, arguments,
                       {"--job-name=" + folder.coordinator_job(), "--cpus-per-task=1", "--hold"},
                       script);
}

// The config's own commands, which its user has thereby listed. JSON is YAML.
std::string engines_text(const Config& config) {
  Json listed = Json::object();
  for (const ListedEngine& engine : with_commands({}, config)) {
    std::string name = engine.name.substr(engine.name.find(' ') + 1);
    if (!is_engine_name(name)) name = fmt::format("_{}", listed.size());
    listed[name] = {{"command", engine.program.file.string()},
                    {"args", engine.program.args},
                    {"dir", engine.program.folder.string()}};
  }
  return listed.empty() ? "" : listed.dump(2) + "\n";
}

Words worker_words(const Arguments& arguments, const Config* config, const LaunchFolder& folder) {
  Words command = spar_command({"worker", "--idle-exit=" + arguments.text("--idle-exit", "900")});
  for (const char* flag : {"--connect", "--address-file", "--tls-ca", "--engines"})
    pass_on(arguments, flag, command);
  if (arguments.has("--tls")) command.emplace_back("--tls");
  if (!names_a_coordinator(arguments)) {
    append(command, {"--address-file=" + folder.file("address"),
                     "--token-file=" + folder.file("worker-token")});
  } else if (const std::string token = read_token(arguments); !token.empty()) {
    // Workers of an earlier launch may yet read theirs.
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
  }
  return jobs;
}

// All that the jobs would otherwise find out later, and alone.
std::optional<Config> checked_config(const Arguments& arguments, const LaunchFolder& folder) {
  static_cast<void>(arguments.integer("--idle-exit", 1, 100'000'000));
  const EngineList listed = listed_engines(arguments);
  if (!arguments.has("CONFIG")) {
    refuse_flags(arguments, kCoordinatorFlags, "goes with a CONFIG");
    refuse_flags(arguments, std::array{"--listen"}, "goes with a CONFIG");
    if (names_a_coordinator(arguments)) {
      endpoint_of(arguments);
    } else if (!has_coordinator(folder)) {
      throw InputError("give a CONFIG to play, or --connect for a coordinator that is running");
    }
    return std::nullopt;
  }
  refuse_flags(arguments, std::array{"--connect", "--address-file", "--tls", "--tls-ca"},
               "is for a coordinator that is running, and a CONFIG starts its own");
  if (arguments.text("CONFIG") == "-") throw InputError("a job needs its CONFIG in a file");
  Config config = config_of(arguments, "", listed);
  try_engines(config, listed, 0);
  static_cast<void>(arguments.real("--audit", 0, 100));
  for (const char* flag : {"--listen", "--web"})
    Address::read(flag, arguments.text(flag, "0.0.0.0:0"), 0);
  check_writable(store_path(arguments));
  if (arguments.has("--output")) {
    if (config.kind() != TuneSettings::kKind) throw InputError("--output is for a tune");
    check_writable(arguments.text("--output"));
  }
  if (has_coordinator(folder))
    throw InputError(
        "this --dir has a coordinator already; leave CONFIG out to add workers, or give another "
        "--dir");
  return config;
}

void launch(const Arguments& arguments) {
  find_name("scheduler", arguments.text("SCHEDULER"), std::array<std::string_view, 1>{"slurm"});
  const LaunchFolder folder(arguments.text("--dir", "spar-slurm"));
  if (arguments.has("--cancel")) {
    refuse_flags(arguments, std::array{"CONFIG", "--workers"}, "does not go with --cancel");
    if (!fs::exists(folder.file("worker.sh")))
      throw InputError({folder.file("")}, "nothing was launched from here; name it with --dir");
    cancel(folder);
    spdlog::info("cancelled the jobs of {}", printable(folder.file("")));
    return;
  }
  const auto workers = arguments.integer("--workers", 1, 100'000);
  if (!workers) throw InputError("say how many with --workers N");
  const std::optional<Config> config = checked_config(arguments, folder);
  const int threads = config ? config->threads() : 1;
  const int cores = arguments.integer("--cores", threads, 4096).value_or(threads);

  folder.create();
  const Words command = worker_words(arguments, config ? &*config : nullptr, folder);
  Json jobs = {{"coordinator", nullptr}, {"dir", folder.file("")}};
  if (config) {
    fs::remove(folder.file("address"));
    const std::string job = submit_coordinator(arguments, *config, folder);
    try {
      jobs["workers"] = submit_workers(arguments, command, *workers, cores, folder, job);
      run_slurm("scontrol", {"release", job});
    } catch (const std::runtime_error&) {
      cancel(folder);
      throw;
    }
    jobs["coordinator"] = job;
  } else {
    jobs["workers"] = submit_workers(arguments, command, *workers, cores, folder, "");
  }

  if (arguments.has(kJsonOption.name)) {
    fmt::print("{}\n", jobs.dump());
    return;
  }
  if (config) fmt::print("The coordinator is job {}\n", jobs.at("coordinator").get<std::string>());
  fmt::print("{} of {}: job {}\nLogs go to {}\n", counted(*workers, "worker"),
             counted(cores, "core"), fmt::join(jobs.at("workers").get<Words>(), ", "),
             folder.file(""));
}

}  // namespace

Command launch_command() {
  return {
      .name = "launch",
      .summary = "Start or cancel workers, and perhaps a coordinator, as jobs of Slurm",
      .example =
          "spar launch slurm configs/loa-tune.yaml --workers 50 --cores 4 -- --partition=short\n"
          "  spar launch slurm --connect head:7727 --workers 200\n"
          "  spar launch slurm --cancel",
      .options = joined(
          {{{.name = "SCHEDULER",
             .help = "slurm; the words after -- go to sbatch",
             .required = true},
            {.name = "CONFIG", .help = "a run, for a coordinator to play as a job too"},
            {.name = "--workers", .value = "N", .help = "the tasks of the job array"},
            {.name = "--cores", .value = "N", .help = "for each (default: what one game takes)"},
            {.name = "--idle-exit", .value = "SECONDS", .help = "as for a worker (default: 900)"},
            {.name = "--dir",
             .value = "FOLDER",
             .help = "for tokens and logs, on a shared disk (default: spar-slurm)"},
            {.name = "--cancel", .help = "cancel all that was launched from that folder"},
            kEnginesOption,
            kJsonOption},
           connect_options(),
           {{.name = "--set",
             .value = "PATH=VALUE",
             .help = "with CONFIG, these are as for spar tune",
             .repeats = true},
            kStoreOption,
            {.name = "--output", .value = "FILE", .help = "for a tune's result"},
            {.name = "--listen", .value = "HOST:PORT", .help = "(default: 0.0.0.0:0)"},
            kWebOption,
            {.name = "--audit", .value = "PERCENT", .help = "of batches, to play a second time"}}}),
      .run = launch,
      .passes_on = true};
}

}  // namespace spar
