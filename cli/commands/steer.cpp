// spar pause, resume and stop.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/network.h"
#include "cli/remote.h"
#include "cli/run_source.h"
#include "cli/store_options.h"
#include "cli/text/summary.h"

namespace spar {
namespace {

template <Remote::Action Action>
void steer(const Arguments& arguments) {
  const Json status = Remote(endpoint_of(arguments)).act(Action, run_of(arguments));
  if (arguments.has(kJsonOption.name)) {
    print_summary(status, arguments);
  } else {
    fmt::print("Run {}, is {}\n", run_title(status), status.at("state").get<std::string>());
  }
}

std::vector<Option> steering_options() {
  return joined({{kRunOption, kJsonOption}, connect_options()});
}

}  // namespace

Command pause_command() {
  return {.name = "pause",
          .summary = "Hand out no more games of a submitted run, for now",
          .example = "spar pause 3 --connect 127.0.0.1:7727",
          .options = steering_options(),
          .run = steer<Remote::Action::kPause>};
}

Command resume_command() {
  return {.name = "resume",
          .summary = "Go on with a submitted run that is paused, stopped or failed",
          .example = "spar resume 3 --connect 127.0.0.1:7727",
          .options = steering_options(),
          .run = steer<Remote::Action::kResume>};
}

Command stop_command() {
  return {.name = "stop",
          .summary = "End a submitted run where it is, keeping its games",
          .example = "spar stop 3 --connect 127.0.0.1:7727",
          .options = steering_options(),
          .run = steer<Remote::Action::kStop>};
}

}  // namespace spar
