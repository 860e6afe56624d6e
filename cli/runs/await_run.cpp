#include "cli/runs/await_run.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/output/progress_line.h"
#include "coordinator/runs/summary_text.h"

namespace spar {
namespace {

// Workers start one by one, and those that have played the run may only be restarting.
Duration patience_while_blocked(const RunStatus& status, const Submitted& submitted) {
  return std::chrono::seconds(status.games > submitted.resumed_games ? 60 : 5);
}

void require_same_run(const RunStatus& first, const RunStatus& status) {
  if (status.created != first.created)
    throw std::runtime_error("the coordinator has come back with another store");
  if (status.started != first.started && status.planned_games &&
      (!first.planned_games || status.planned_games < first.planned_games))
    throw std::runtime_error(
        fmt::format("run {} was submitted again with fewer games", status.run));
}

}  // namespace

RunStatus await_status(RunsClient& remote, std::int64_t run) {
  for (bool was_told = false;; was_told = true) {
    try {
      return remote.status(std::to_string(run));
    } catch (const Unreachable& error) {
      if (!was_told) spdlog::info("{}; waiting for one", printable(error.what()));
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
  }
}

RunStatus await_end(RunsClient& remote, const Submitted& submitted) {
  using std::chrono::milliseconds;
  using enum RunState;
  ProgressLine line(submitted.resumed_games, steady_now());
  std::set<std::string> told;
  const RunStatus first = await_status(remote, submitted.run);
  RunStatus status = first;
  Instant unblocked = steady_now();
  for (milliseconds pause(20);
       status.state != kFinished && status.state != kFailed && status.state != kStopped;
       pause = std::min(pause + milliseconds(20), milliseconds(1000))) {
    if (status.state != kBlocked) unblocked = steady_now();
    if (steady_now() - unblocked > patience_while_blocked(status, submitted)) break;
    for (const WorkerProblem& problem : status.problems) {
      if (told.insert(problem.message).second)
        spdlog::warn("worker {} cannot play: {}", problem.worker, problem.message);
    }
    line.set_paused(status.state == kPaused);
    line.update([&] { return Progress{.total = status.planned_games, .note = headline(status)}; },
                status.games, steady_now());
    std::this_thread::sleep_for(pause);
    status = await_status(remote, submitted.run);
    require_same_run(first, status);
  }
  line.erase();
  return status;
}

}  // namespace spar
