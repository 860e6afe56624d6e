#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"

namespace spar {
namespace {

TEST_CASE_METHOD(Arena,
                 "Options are tuned as built-in tunables are, and the result serves as options") {
  const std::string method = GENERATE("adaptive", "spsa");
  const std::string output = method == "spsa" ? "tuned.csv" : "tuned.yaml";
  write("p.csv", "concentration, int, 0, -100, 100, 30, 0.05\nsearch_promise, 64, 0, 128\n");
  const auto tune = [&](const std::string& player, const std::string& cores) {
    write("t.yaml",
          fmt::format("game: loa\nlimit: {{nodes: 30}}\nplayers: [{}]\ntune: {{games: 180, "
                      "check_games: 2, method: {}, parameters: p.csv}}",
                      player, method));
    return spar("tune t.yaml --json --output " + output + " --cores " + cores).json();
  };
  const Json built_in = tune("{}", "1");
  const Json external = tune(mock("good"), "2");
  CHECK(external["digest"] == built_in["digest"]);
  CHECK(external["parameters"] == built_in["parameters"]);
  const Json& values = external["weights"];
  CHECK(spar("export latest --format values").out ==
        fmt::format("concentration, {}\nsearch_promise, {}\n", values["concentration"].dump(),
                    values["search_promise"].dump()));
  CHECK_THAT(spar("tune t.yaml --output p.csv").err, says("would overwrite p.csv"));

  REQUIRE(match(mock("good", "options: " + output)).status == 0);
  CHECK(heard("setoption name concentration value ").back() == values["concentration"].dump());
}

TEST_CASE_METHOD(Arena, "A mistuned engine gets its strength back through its options alone") {
  write("t.yaml", fmt::format(R"(
game: loa
limit: {{nodes: 40}}
players: [{{command: '{}', args: [engine, loa]}}]
tune:
  games: 1000
  method: adaptive
  progress_checks: 1
  parameters:
    - {{name: Central, start: -200, min: -400, max: 400}}
    - {{name: search_moves_ahead, start: 14, min: 2, max: 50}})",
                              kSpar));
  const Outcome tune = spar("tune t.yaml");
  CHECK_THAT(tune.out, says("Tuned by adaptive") && says("games learnt from") &&
                           says("are stronger than the starting weights"));
  CHECK(spar("status 1 --json").json()["weights"]["Central"] > 0);
}

}  // namespace
}  // namespace spar
