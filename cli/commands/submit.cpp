#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/network.h"
#include "cli/arguments/quick_match.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "cli/runs/await_run.h"
#include "cli/runs/local_run.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/stages.h"
#include "coordinator/runs/summary_text.h"
#include "coordinator/views/setup_text.h"

namespace spar {
namespace {

void check_output(const Arguments& arguments, const Submission& submission, const Config& config) {
  if (!arguments.has("--wait") || config.kind != "tune")
    throw InputError("--output is for a tune, with --wait");
  std::vector<std::filesystem::path> inputs = files_in_use(arguments);
  for (const auto& [path, bytes] : submission.files) inputs.emplace_back(path);
  check_output_file(arguments.text("--output"), inputs);
}

void log_commits(const RunStatus& status) {
  if (!status.setup) return;
  for (const PlayerSetup& player : status.setup->players) {
    if (player.ref && player.engine && player.commit)
      spdlog::info("{}@{} is at {}", *player.engine, *player.ref, short_hash(*player.commit));
  }
}

RunResult await_last_stage(RunsClient& remote, Submitted stage) {
  std::vector<RunStatus> earlier;
  RunStatus status = await_end(remote, stage);
  while (status.next_run) {
    spdlog::info("run {} ends with {}; run {} follows", status.run, headline(status),
                 *status.next_run);
    stage = {.run = *status.next_run};
    earlier.push_back(std::move(status));
    status = await_end(remote, stage);
  }
  return {std::move(status), true, stage.resumed_games, 0, std::nullopt, std::move(earlier)};
}

void wait_for(RunsClient& remote, const Submitted& submitted, const Arguments& arguments,
              Instant start) {
  RunResult result = await_last_stage(remote, submitted);
  result.seconds = seconds(steady_now() - start);
  throw_if_failed(result, arguments);
  if (result.state == RunState::kBlocked) {
    if (arguments.has(kJsonOption.name)) print_result(result, arguments);
    throw std::runtime_error(fmt::format(
        "no worker can play run {0}; it stays in the queue for one that can, until `spar stop {0}`",
        result.run));
  }
  if (!result.finished) throw std::runtime_error(fmt::format("run {} was stopped", result.run));
  if (arguments.has("--output")) {
    write_tuned_file(result, arguments.text("--output"), remote.flags());
  } else if (result.kind == "tune") {
    spdlog::info("for its weights, give --output FILE, or use spar export {} --format weights",
                 result.run);
  }
  print_result(result, arguments);
}

void submit(const Arguments& arguments) {
  const Instant start = steady_now();
  RunsClient remote(endpoint_of(arguments));
  const auto [submission, config] =
      pack_config(match_config_file(arguments, nullptr), arguments.all("--set"));
  if (arguments.has("--output")) check_output(arguments, submission, config);

  const Submitted submitted = remote.submit(submission, arguments.has("--fresh"));
  spdlog::info("submitted run {}{}{}", submitted.run, submitted.is_new ? "" : " again",
               submitted.difference.empty() ? "" : "; " + submitted.difference);
  if (!unpinned_refs(config).empty()) log_commits(await_status(remote, submitted.run));
  describe(config);
  warn_of_idle_cores(config, submitted.cores);
  if (submitted.cores == 0) spdlog::info("the coordinator has no workers yet");
  if (arguments.has("--wait")) {
    wait_for(remote, submitted, arguments, start);
  } else if (arguments.has(kJsonOption.name)) {
    print_status(await_status(remote, submitted.run), arguments);
  } else {
    fmt::print("{}\n", submitted.run);
  }
}

}  // namespace

Command submit_command() {
  std::vector<Option> config = config_options();
  config.front().help = "the run's YAML file; or with PLAYER, the engine NEW, as ENGINE@REF";
  return {.name = "submit",
          .summary = "Queue a run on `spar serve`, and print its number",
          .example =
              "spar submit mine@lmr-fix mine@main --preset stc.yaml --wait\n"
              "  spar submit tune.yaml --connect head:7727",
          .options = joined(
              {config,
               quick_match_options(),
               {{.name = "--wait", .help = "wait until it ends, and print its result"},
                {.name = "--output", .value = "FILE", .help = "with --wait: a tune's result"},
                kTopOption,
                kJsonOption},
               connect_options()}),
          .run = submit};
}

}  // namespace spar
