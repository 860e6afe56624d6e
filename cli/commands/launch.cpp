#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/cores.h"
#include "cli/engine_options.h"
#include "cli/launch_jobs.h"
#include "cli/local_run.h"
#include "cli/network.h"
#include "cli/output_file.h"
#include "cli/slurm.h"
#include "cli/store_options.h"
#include "cli/try_engines.h"
#include "coordinator/figures.h"
#include "engine/input/names.h"
#include "engine/input/words.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 1> kSchedulers = {"slurm"};

void refuse_flags(const Arguments& arguments, const auto& flags, std::string_view why) {
  for (const std::string_view flag : flags) {
    if (arguments.has(flag)) throw InputError(fmt::format("{} {}", flag, why));
  }
}

// All that the jobs would otherwise find out later, and alone.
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
    if (config.kind() != TuneSettings::kKind) throw InputError("--output is for a tune");
    check_output_file(arguments.text("--output"), {});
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
  if (!workers) throw InputError("say how many with --workers N");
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
      .summary = "Start or cancel workers, and perhaps a coordinator, as jobs of Slurm",
      .example =
          "spar launch slurm tune.yaml --workers 50 --cores 4 -- --partition=short\n"
          "  spar launch slurm --connect head:7727 --workers 200\n"
          "  spar launch slurm --cancel",
      .options = joined(
          {{{.name = "SCHEDULER",
             .help = "slurm; the words after -- go to sbatch",
             .required = true,
             .choices = choices_of<kSchedulers>},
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
