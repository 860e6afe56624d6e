#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/engine_options.h"
#include "cli/local_run.h"
#include "cli/quick_match.h"
#include "cli/store_options.h"

namespace spar {
namespace {

bool is_compiled(const std::filesystem::path& file) {
  // A pipe can be read only once.
  if (std::error_code ignored; !is_regular_file(file, ignored)) return false;
  std::string magic(4, ' ');
  std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic));
  return magic == "\177ELF";
}

Config match_config(const Arguments& arguments, const EngineList& listed) {
  if (arguments.has("OLD")) return quick_match_config(arguments, listed);
  for (const Option& option : quick_match_options()) {
    if (arguments.has(option.name))
      throw InputError(fmt::format(
          "{} is for a match of two engines, NEW OLD; change a config with --set", option.name));
  }
  const std::string config = arguments.text("CONFIG");
  if (is_compiled(config))
    throw InputError({config}, "this is a program, not a config; name two engines, NEW OLD");
  return config_of(arguments, MatchSettings::kKind, listed);
}

void match(const Arguments& arguments) {
  const EngineList listed = listed_engines(arguments);
  print_summary(run_locally(match_config(arguments, listed), listed, arguments), arguments);
}

}  // namespace

Command match_command() {
  std::vector<Option> options = local_run_options();
  options.front().help =
      "the run's YAML file; or with OLD, the engine NEW: a path or ENGINE@COMMIT";
  std::ranges::copy(quick_match_options(), std::back_inserter(options));
  return {.name = "match",
          .summary = "Play a match, an SPRT or a tournament",
          .example =
              "spar init match loa > match.yaml && spar match match.yaml --set match.games=4000\n"
              "  spar match ./new ./old --clock 10+0.1 --book book.epd --sprt 0,5",
          .options = options,
          .run = match};
}

}  // namespace spar
