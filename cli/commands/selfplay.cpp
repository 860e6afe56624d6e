#include "cli/arguments/engine_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/local_run.h"

namespace spar {
namespace {

void selfplay(const Arguments& arguments) {
  const EngineList listed = listed_engines(arguments);
  print_result(run_locally(config_of(arguments, "selfplay", listed), listed, arguments), arguments);
}

}  // namespace

Command selfplay_command() {
  return {.name = "selfplay",
          .summary = "Make training data from one player's games",
          .example =
              "spar init selfplay chess > data.yaml && spar selfplay data.yaml --set "
              "selfplay.positions=1e6",
          .options = local_run_options(),
          .run = selfplay};
}

}  // namespace spar
