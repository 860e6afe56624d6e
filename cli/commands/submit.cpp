#include <set>
#include <thread>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/local_run.h"
#include "cli/network.h"
#include "cli/output_file.h"
#include "cli/progress_line.h"
#include "cli/remote.h"
#include "cli/store_options.h"
#include "cli/text/summary.h"
#include "coordinator/config/read_config.h"
#include "coordinator/exports/weights.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

// It outlasts a restart of the coordinator.
Json await_status(Remote& remote, std::int64_t run) {
  for (bool was_told = false;; was_told = true) {
    try {
      return remote.status(std::to_string(run));
    } catch (const Unreachable& error) {
      if (!was_told) spdlog::info("{}; waiting for one", printable(error.what()));
      std::this_thread::sleep_for(milliseconds(500));
    }
  }
}

// Shows the run's progress and problems until it is over.
Json await_end(Remote& remote, const Remote::Submitted& submitted) {
  ProgressLine line(submitted.resumed_games, steady_now());
  std::set<std::string> told;
  for (milliseconds pause(20);; pause = std::min(pause + milliseconds(20), milliseconds(1000))) {
    Json status = await_status(remote, submitted.run);
    if (status.at("state") != "running" && status.at("state") != "paused" &&
        status.at("state") != "queued") {
      line.erase();
      return status;
    }
    for (const Json& problem : status.at("problems")) {
      const std::string message = problem.at("message");
      if (told.insert(message).second)
        spdlog::warn("worker {} cannot play: {}", problem.at("worker").get<std::string>(), message);
    }
    line.set_paused(status.at("state") == "paused");
    Progress progress{.note = headline(status)};
    if (!status.at("planned_games").is_null()) progress.total = status.at("planned_games");
    line.update([&] { return progress; }, status.at("games"), steady_now());
    std::this_thread::sleep_for(pause);
  }
}

void check_output(const Arguments& arguments, const Submission& submission, const Config& config) {
  if (!arguments.has("--wait") || config.kind() != TuneSettings::kKind)
    throw InputError("--output is for a tune, with --wait");
  std::vector<std::filesystem::path> inputs;
  inputs.reserve(submission.files.size());
  for (const auto& [path, bytes] : submission.files) inputs.emplace_back(path);
  if (arguments.has(kTokenOption.name)) inputs.emplace_back(arguments.text(kTokenOption.name));
  check_output_file(arguments.text("--output"), inputs);
}

void wait_for(Remote& remote, const Remote::Submitted& submitted, const Arguments& arguments,
              Instant start) {
  Json summary = await_end(remote, submitted);
  summary["resumed_games"] = submitted.resumed_games;
  summary["seconds"] = seconds(steady_now() - start);
  throw_if_failed(summary, arguments);
  if (summary.at("state") != "finished")
    throw std::runtime_error(fmt::format("run {} was stopped", submitted.run));
  if (arguments.has("--output")) {
    summary["output"] = arguments.text("--output");
    replace_file(arguments.text("--output"), tuned_file_text(summary, arguments.text("--output")));
  } else if (summary.at("kind") == TuneSettings::kKind) {
    summary["output"] = nullptr;
    spdlog::info("for its weights, give --output FILE, or use spar export {} --format weights",
                 submitted.run);
  }
  print_summary(summary, arguments);
}

void submit(const Arguments& arguments) {
  const Instant start = steady_now();
  Remote remote(endpoint_of(arguments));
  const auto [submission, config] = pack_config(arguments.text("CONFIG"), arguments.all("--set"));
  if (arguments.has("--output")) check_output(arguments, submission, config);

  const Remote::Submitted submitted = remote.submit(submission, arguments.has("--fresh"));
  spdlog::info("submitted run {}{}{}", submitted.run, submitted.is_new ? "" : " again",
               submitted.difference.empty() ? "" : "; " + submitted.difference);
  describe(config);
  for (const SharedPlayer& player : config.playing()) {
    if (submitted.is_new || !player->external || !player->external->commit.empty()) continue;
    spdlog::warn("if {} has been rebuilt, its stored games are of the old one; --fresh starts anew",
                 player->external->engine);
  }
  warn_if_window_is_narrow(config, submitted.cores);
  if (submitted.cores == 0) spdlog::info("the coordinator has no workers yet");
  if (arguments.has("--wait")) {
    wait_for(remote, submitted, arguments, start);
  } else if (arguments.has(kJsonOption.name)) {
    print_summary(await_status(remote, submitted.run), arguments);
  } else {
    fmt::print("{}\n", submitted.run);
  }
}

}  // namespace

Command submit_command() {
  return {.name = "submit",
          .summary = "Queue a run at a lasting coordinator, and print its number",
          .example = "spar submit match.yaml --connect 127.0.0.1:7727 --wait",
          .options = joined(
              {config_options(),
               {{.name = "--wait", .help = "stay until it ends, and print its result"},
                {.name = "--output", .value = "FILE", .help = "with --wait, for a tune's result"},
                kTopOption,
                kJsonOption},
               connect_options()}),
          .run = submit};
}

}  // namespace spar
