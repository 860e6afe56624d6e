#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/run_source.h"
#include "coordinator/runs/summary_text.h"

namespace spar {
namespace {

void delete_run(const Arguments& arguments) {
  const RunStatus last = run_source(arguments)->remove(run_of(arguments));
  if (arguments.has(kJsonOption.name)) {
    print_json({{"deleted", last.run}});
  } else {
    fmt::print("Deleted run {}\n", run_title(last));
  }
}

}  // namespace

Command delete_command() {
  return {.name = "delete",
          .summary = "Delete a run and its games",
          .example = "spar delete 3",
          .options = joined({{kRunOption, kJsonOption}, run_source_options()}),
          .run = delete_run};
}

}  // namespace spar
