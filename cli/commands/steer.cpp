// spar pause, resume and stop.
#include <fmt/core.h>

#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/run_source.h"
#include "cli/runs/runs_client.h"
#include "coordinator/runs/summary_text.h"

namespace spar {
namespace {

template <RunsClient::Action Action>
void steer(const Arguments& arguments) {
  const RunStatus status = RunsClient(endpoint_of(arguments)).act(Action, run_of(arguments));
  if (arguments.has(kJsonOption.name)) {
    print_status(status, arguments);
  } else {
    fmt::print("Run {}, is {}\n", run_title(status), name_of(status.state));
    if (status.next_run) fmt::print("Its next stage is run {}.\n", *status.next_run);
  }
}

std::vector<Option> steering_options() {
  return joined({{kRunOption, kJsonOption}, connect_options()});
}

}  // namespace

Command pause_command() {
  return {.name = "pause",
          .summary = "Pause a coordinator's run; games in progress finish",
          .example = "spar pause 3 --connect 127.0.0.1:7727",
          .options = steering_options(),
          .run = steer<RunsClient::Action::kPause>};
}

Command resume_command() {
  return {.name = "resume",
          .summary = "Resume a coordinator's run that is paused, stopped or failed",
          .example = "spar resume 3 --connect 127.0.0.1:7727",
          .options = steering_options(),
          .run = steer<RunsClient::Action::kResume>};
}

Command stop_command() {
  return {.name = "stop",
          .summary = "Stop a coordinator's run, keeping its games",
          .example = "spar stop 3 --connect 127.0.0.1:7727",
          .options = steering_options(),
          .run = steer<RunsClient::Action::kStop>};
}

}  // namespace spar
