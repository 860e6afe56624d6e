#include "cli/arguments/quick_match.h"

#include "coordinator/runs/load_config.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

Config quick_config_of(Arguments::Values values) {
  const Arguments arguments(std::move(values));
  const EngineList none;
  return load_config(match_config_file(arguments, &none), "match", arguments.all("--set"));
}

TEST_CASE("An option for both engines reaches one that is given options of its own") {
  const Scratch folder;
  for (const std::string& own :
       Words{".Style=2", "={Style: 2}", "=" + folder.write("own.csv", "Style, 2")}) {
    const Config config = quick_config_of({{"CONFIG", {"sh"}},
                                           {"PLAYER", {"sh"}},
                                           {"--nodes", {"1"}},
                                           {"--games", {"2"}},
                                           {"--option", {"Hash=8", "Style=1"}},
                                           {"--set", {"players.0.options" + own}}});
    CHECK(config.players[0]->options == OptionValues{{"Hash", "8"}, {"Style", "2"}});
    CHECK(config.players[1]->options == OptionValues{{"Hash", "8"}, {"Style", "1"}});
  }
}

}  // namespace
}  // namespace spar
