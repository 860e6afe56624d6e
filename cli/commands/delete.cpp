#include <fmt/core.h>

#include "cli/command.h"
#include "cli/store_options.h"
#include "cli/text/summary.h"
#include "coordinator/store/stored_run.h"
#include "engine/input/input_error.h"

namespace spar {
namespace {

void delete_run(const Arguments& arguments) {
  Store store(store_path(arguments), Store::Access::kWrite);
  const std::string which = arguments.text(kRunOption.name);
  const StoredRun run(store, find_run(store, which));
  // Elsewhere a shared name means the latest of its runs, but a guess here could not be undone.
  for (const RunRow& row : store.runs()) {
    if (row.name == which && row.id != run.row().id) {
      throw InputError(fmt::format("runs {} and {} are both named {}; delete one by its number",
                                   row.id, run.row().id, quote(which)));
    }
  }
  store.transact([&] { store.delete_run(run.row().id); });
  if (arguments.has(kJsonOption.name)) {
    fmt::print("{}\n", Json{{"deleted", run.row().id}}.dump());
  } else {
    fmt::print("Deleted run {}\n", run_title(run.summary()));
  }
}

}  // namespace

Command delete_command() {
  return {.name = "delete",
          .summary = "Delete a run and its games",
          .example = "spar delete 3",
          .options = {kRunOption, kStoreOption, kJsonOption},
          .run = delete_run};
}

}  // namespace spar
