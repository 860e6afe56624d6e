#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/arguments/cores.h"
#include "cli/arguments/engine_options.h"
#include "cli/arguments/machine_options.h"
#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/launch/launch_jobs.h"
#include "cli/launch/slurm.h"
#include "cli/output/output_file.h"
#include "cli/runs/local_run.h"
#include "cli/runs/try_engines.h"
#include "coordinator/views/figures.h"
#include "engine/base/names.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 1> kSchedulers = {"slurm"};

void refuse_flags(const Arguments& arguments, const auto& flags, std::string_view why) {
  for (const std::string_view flag : flags) {
    if (arguments.has(flag)) throw InputError(fmt::format("{} {}", flag, why));
  }
}

// Reports now the mistakes that would otherwise fail the jobs later, unattended.
std::optional<Config> checked_config(const Arguments& arguments, const LaunchFolder& folder) {
  static_cast<void>(arguments.integer("--idle-exit", 1, 100'000'000));
  const EngineList listed = listed_engines(arguments);
  if (!arguments.has("CONFIG")) {
    refuse_flags(arguments, kCoordinatorFlags, "goes with a CONFIG");
    refuse_flags(arguments, std::array{"--listen"}, "goes with a CONFIG");
    if (!names_a_coordinator(arguments) && !has_coordinator(folder))
      throw InputError("give a CONFIG to play, or --connect for a coordinator that is running");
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
    if (config.kind != "tune") throw InputError("--output is for a tune");
    check_output_file(arguments.text("--output"), files_in_use(arguments));
  }
  if (has_coordinator(folder))
    throw InputError(
        "this --dir has a coordinator already; leave CONFIG out to add workers, or give another "
        "--dir");
  return config;
}

void launch(const Arguments& arguments) {
  find_name("scheduler", arguments.text("SCHEDULER"), kSchedulers);
  prepare_slurm(arguments.all("--"));
  const LaunchFolder folder(arguments.text("--dir", "spar-slurm"));
  if (arguments.has("--cancel")) {
    refuse_flags(arguments, std::array{"CONFIG", "--workers"}, "does not go with --cancel");
    if (!fs::exists(folder.file("worker.sh")))
      throw InputError({folder.file("")}, "nothing was launched from here; name it with --dir");
    cancel_jobs(folder);
    spdlog::info("cancelled the jobs of {}", printable(folder.file("")));
    return;
  }
  const auto workers = arguments.integer("--workers", 1, 100'000);
  if (!workers) throw InputError("give the number of workers with --workers N");
  const std::optional<Config> config = checked_config(arguments, folder);
  const std::string token =
      names_a_coordinator(arguments) ? endpoint_of(arguments).token : read_token(arguments);
  const int threads = config ? config->threads() : 1;
  const int cores = arguments.integer("--cores", threads, kMostCores).value_or(threads);

  folder.create();
  const Words command = worker_words(arguments, config ? &*config : nullptr, token, folder);
  Json jobs = {{"coordinator", nullptr}, {"dir", folder.file("")}};
  if (config) {
    fs::remove(folder.file("address"));
    const std::string job = submit_coordinator(arguments, *config, token, folder);
    try {
      jobs["workers"] = submit_workers(arguments, command, *workers, cores, folder, job);
      run_slurm("scontrol", {"release", job});
    } catch (const std::runtime_error&) {
      cancel_jobs(folder);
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
      .summary = "Start or cancel Slurm jobs for workers, and optionally a coordinator",
      .example =
          "spar launch slurm tune.yaml --workers 50 --cores 4 -- --partition=short\n"
          "  spar launch slurm --connect head:7727 --workers 200\n"
          "  spar launch slurm --cancel",
      .options = joined(
          {{{.name = "SCHEDULER",
             .help = "slurm; the words after -- go to sbatch",
             .required = true,
             .choices = choices_of<kSchedulers>},
            {.name = "CONFIG", .help = "also start a coordinator job that plays this run"},
            {.name = "--workers", .value = "N", .help = "the size of the workers' job array"},
            {.name = "--cores", .value = "N", .help = "per worker (default: what one game needs)"},
            {.name = "--idle-exit", .value = "SECONDS", .help = "as for a worker (default: 900)"},
            {.name = "--dir",
             .value = "FOLDER",
             .help = "for tokens and logs, on a shared disk (default: spar-slurm)"},
            {.name = "--cancel", .help = "cancel all jobs that were launched with this --dir"},
            kEnginesOption,
            kSyzygyOption,
            kPinOption,
            kJsonOption},
           connect_options(),
           {{.name = "--set",
             .value = "PATH=VALUE",
             .help = "this and the flags below go with CONFIG, as for spar tune",
             .repeats = true},
            kStoreOption,
            {.name = "--output", .value = "FILE", .help = "write a tune's result here"},
            {.name = "--listen",
             .value = "HOST:PORT",
             .help = "where workers join (default: 0.0.0.0:0)"},
            kWebOption,
            {.name = "--audit",
             .value = "PERCENT",
             .help = "share of batches to verify by replaying"}}}),
      .run = launch,
      .passes_on = true};
}

}  // namespace spar
