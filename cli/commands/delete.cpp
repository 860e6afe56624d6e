#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/run_source.h"
#include "cli/store_options.h"
#include "cli/text/summary.h"

namespace spar {
namespace {

void delete_run(const Arguments& arguments) {
  const Json last = run_source(arguments)->remove(run_of(arguments));
  if (arguments.has(kJsonOption.name)) {
    fmt::print("{}\n", Json{{"deleted", last.at("run")}}.dump());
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
