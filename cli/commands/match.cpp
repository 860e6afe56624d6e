#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/local_run.h"
#include "cli/store_options.h"

namespace spar {
namespace {

void match(const Arguments& arguments) {
  print_summary(run_locally(config_of(arguments, MatchSettings::kKind), arguments), arguments);
}

}  // namespace

Command match_command() {
  return {.name = "match",
          .summary = "Play a match, an SPRT or a tournament",
          .example = "spar match configs/loa-match.yaml --set match.games=4000",
          .options = local_run_options(),
          .run = match};
}

}  // namespace spar
