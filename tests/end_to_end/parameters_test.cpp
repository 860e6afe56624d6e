// What the keys of a tune's parameter do to its games.
#include "tests/support/catch.h"
#include "tests/support/scripted_arena.h"

namespace spar {
namespace {

constexpr const char* kTwoSpins =
    "echo option name Razor type spin default 200 min 0 max 900; "
    "echo option name Window type spin default 12 min 0 max 90; "
    "echo option name Apply type button";

TEST_CASE_METHOD(Arena, "Regression takes a weight with one bound as far as one with none") {
  const auto tuned = [&](const std::string& keys) {
    write("t.yaml",
          "{game: loa, limit: {depth: 1}, tune: {games: 300, check_games: 0, "
          "parameters: [{name: pieces, " +
              keys + "}]}}");
    return spar("tune t.yaml --json --cores 1").json()["weights"]["pieces"];
  };
  CHECK(tuned("start: -300, min: -400") == tuned("start: -300"));
  CHECK(tuned("start: 900, max: 1000") == tuned("start: 900"));
}

TEST_CASE_METHOD(ScriptedArena, "A gain of 0 holds an option at its start, by any method") {
  write_engine("one", kTwoSpins);
  const std::string method = GENERATE("spsa", "adaptive");
  const std::string razor = GENERATE("100, 300, 0, 0.002", "100, 300, 10, 0", "250, 250, 0, 0");
  const Json tune = chess_tune("Razor, int, 250, " + razor + "\nWindow, int, 12, 4, 40, 2, 0.002\n",
                               "games: 8, method: " + method)
                        .json();
  CHECK(tune["start_weights"] == Json{{"Razor", 250}, {"Window", 12}});
  CHECK(tune["weights"]["Razor"] == 250);
  const Words razors = heard("setoption name Razor value ");
  const Words windows = heard("setoption name Window value ");
  CHECK(razors == Words(windows.size(), "250"));
  CHECK(windows != Words(windows.size(), "12"));
}

TEST_CASE_METHOD(Arena, "A gain of 0 holds a weight in regression, and cannot hold them all") {
  const auto tune = [&](const std::string& parameters) {
    write("t.yaml",
          "{game: loa, limit: {depth: 1}, tune: {games: 40, check_games: 0, parameters: [" +
              parameters + "]}}");
    return spar("tune t.yaml --json --cores 1");
  };
  const std::string held = "{name: quads, start: 77, c_end: 0}";
  const Json weights = tune(held + ", {name: central, start: 300}").json()["weights"];
  CHECK(weights["quads"] == 77);
  CHECK(weights["central"] != 300);
  CHECK_THAT(tune(held).err, says("nothing is left to tune"));
}

TEST_CASE_METHOD(ScriptedArena, "A parameter without a type is an int if its option is a spin") {
  write_engine("one", kTwoSpins);
  const Json tune = chess_tune("Razor,213.62,100,300,10,0.002\n", "games: 4, method: spsa").json();
  CHECK(tune["start_weights"]["Razor"] == 214);
  CHECK(tune["weights"]["Razor"].is_number_integer());
}

TEST_CASE_METHOD(ScriptedArena, "A button that ends the options is pressed after tuned values") {
  write_engine("one", kTwoSpins);
  REQUIRE(
      chess_tune("Razor, 200, 0, 900\n", "games: 8", "command: ./one, options: {Apply: }").status ==
      0);
  const Words sent = heard("setoption name ");
  REQUIRE(sent.size() > 4);
  const Words round = {"Razor", "Window", "Apply"};
  for (std::size_t i = 0; i < sent.size(); ++i) CHECK_THAT(sent[i], StartsWith(round[i % 3]));
}

TEST_CASE_METHOD(ScriptedArena, "A clock that is all increment is played") {
  write_engine("one", ":");
  CHECK(chess_match("", "limit: {clock: 0+1}\nscale_clocks: false").json()["faults"] == 0);
  CHECK_THAT(heard("go ").at(0), EndsWith("winc 1000 binc 1000"));
}

}  // namespace
}  // namespace spar
