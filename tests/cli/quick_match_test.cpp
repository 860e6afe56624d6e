#include "cli/quick_match.h"

#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

TEST_CASE("An option for both engines reaches one that is given options of its own") {
  const Scratch folder;
  for (const std::string& own :
       Words{".Style=2", "={Style: 2}", "=" + folder.write("own.csv", "Style, 2")}) {
    const Config config = quick_match_config(Arguments({{"CONFIG", {"sh"}},
                                                        {"OLD", {"sh"}},
                                                        {"--nodes", {"1"}},
                                                        {"--games", {"2"}},
                                                        {"--option", {"Hash=8", "Style=1"}},
                                                        {"--set", {"players.0.options" + own}}}),
                                             {});
    CHECK(config.players[0]->options == OptionValues{{"Hash", "8"}, {"Style", "2"}});
    CHECK(config.players[1]->options == OptionValues{{"Hash", "8"}, {"Style", "1"}});
  }
}

}  // namespace
}  // namespace spar
