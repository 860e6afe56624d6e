#include <iterator>

#include "cli/arguments/engine_options.h"
#include "cli/arguments/quick_match.h"
#include "cli/commands/commands.h"
#include "cli/runs/local_run.h"

namespace spar {
namespace {

void match(const Arguments& arguments) {
  const EngineList listed = listed_engines(arguments);
  const Config config =
      config_of(match_config_file(arguments, &listed), arguments, "match", listed);
  print_result(run_locally(config, listed, arguments), arguments);
}

}  // namespace

Command match_command() {
  std::vector<Option> options = local_run_options();
  options.front().help =
      "the run's YAML file; or with PLAYER, the engine NEW: a path or ENGINE@REF";
  std::ranges::copy(quick_match_options(), std::back_inserter(options));
  return {.name = "match",
          .summary = "Play a match, an SPRT or a tournament",
          .example =
              "spar init match loa > match.yaml && spar match match.yaml --set match.games=4000\n"
              "  spar match ./new ./old --clock 10+0.1 --book book.epd --sprt 0,5\n"
              "  spar match mine@lmr-fix mine@main --preset stc.yaml --engines engines.yaml",
          .options = options,
          .run = match};
}

}  // namespace spar
