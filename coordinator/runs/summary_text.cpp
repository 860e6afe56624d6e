#include "coordinator/runs/summary_text.h"

#include <cmath>

#include <fmt/core.h>

#include "coordinator/runs/registry.h"
#include "coordinator/runs/selfplay/selfplay.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/strength_text.h"
#include "engine/base/words.h"

namespace spar {
namespace {

std::string failure_text(std::string_view title, const Failure& failure) {
  std::string text = fmt::format("\n{}: {}\n", title, failure.message);
  for (const std::string& line : failure.evidence) text += fmt::format("  {}\n", line);
  return text;
}

// A failure that a worker reported is among the problems too, and is shown once.
std::string problems_text(const Summary& summary) {
  std::string text;
  for (const WorkerProblem& problem : summary.problems) {
    if (summary.failure && summary.failure->message.ends_with(problem.message)) continue;
    text += failure_text(fmt::format("Worker {} could not play", problem.worker), problem);
  }
  return summary.failure ? text + failure_text("Failed", *summary.failure) : text;
}

}  // namespace

std::string run_title(const Summary& summary) {
  return fmt::format("{}{}: {} {}, {}", summary.run,
                     summary.name ? fmt::format(" ({})", *summary.name) : "", summary.game,
                     summary.kind, counted(summary.games, "game"));
}

std::string headline(const Summary& summary) {
  if (summary.games == 0 && !summary.building.empty())
    return "building " + summary.building[0].build;
  return summary.results.has_value() ? find_run_kind(summary.kind).headline(summary) : "";
}

std::string position_rate_text(const Summary& summary, double games_per_second) {
  const double rate = positions_per_second(summary, games_per_second).value_or(0);
  return rate > 0 ? fmt::format(", {} positions a second", with_commas(std::llround(rate))) : "";
}

std::string summary_text(const Summary& summary, std::string_view remark, int top) {
  std::string text = fmt::format("Run {}{}\n", run_title(summary), remark);
  if (summary.digest) text += fmt::format("Digest {}\n", *summary.digest);
  if (summary.results.has_value()) {
    const RunKind& kind = find_run_kind(summary.kind);
    text += "\n" + kind.text(summary, top);
    // A match shows its own.
    if (kind.is_self_play && summary.faults.total > 0) {
      text += fmt::format("\nThese results include {} that ended by a fault:\n{}",
                          counted(summary.faults.total, "game"),
                          table(fault_rows(summary.faults), "<"));
    }
  }
  if (const auto& scales = summary.clock_scales)
    text += fmt::format("\nClocks were scaled by {} for the speed of the workers.\n",
                        scales_text(*scales));
  if (summary.setup && summary.setup->after)
    text += fmt::format("\nIt follows run {}.\n", *summary.setup->after);
  if (summary.next_run) text += fmt::format("\nThe winner goes on to run {}.\n", *summary.next_run);
  if (!summary.building.empty()) text += "\n";
  for (const auto& [worker, build] : summary.building)
    text += fmt::format("Worker {} is building {}.\n", worker, build);
  return text + problems_text(summary);
}

std::string status_text(const RunStatus& status, int top) {
  const std::string remark =
      fmt::format(" so far, {}{}", name_of(status.state),
                  position_rate_text(status, status.games_per_second.value_or(0)));
  std::string text = summary_text(status, status.finished ? "" : remark, top);
  if (status.suspect_games > 0) {
    text += fmt::format(
        "\nA barred worker played {} that nobody confirmed; resume the run to play them again.\n",
        counted(status.suspect_games, "game"));
  }
  if (status.outdated && !status.failure)
    text += "\n" + wrapped("It cannot go on: " + *status.outdated + ".");
  return text;
}

}  // namespace spar
