// `spar openings --run` and `--records`: the table of games that were played anyway.
#pragma once

#include <vector>

#include "cli/arguments/command.h"

namespace spar {

// Besides these, both take --cores, --db, --top and --json.
std::vector<Option> tabulating_options();

void tabulate_run(const Arguments& arguments);
void tabulate_records(const Arguments& arguments);

}  // namespace spar
