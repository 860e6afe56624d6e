#include <nlohmann/json.hpp>

#include "cli/progress_line.h"
#include "cli/text/summary.h"
#include "cli/text/table.h"
#include "coordinator/config/values_file.h"
#include "coordinator/exports/weights.h"
#include "coordinator/figures.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

// What a finished tune prints, if the tuned side scores `points` half-points in each pair.
std::string tune_report(const std::vector<int>& points) {
  const Config config = config_from("game: loa\nlimit: {nodes: 9}\ntune: {games: 1, check_games: " +
                                        std::to_string(2 * points.size()) + "}",
                                    "tune");
  const auto run = make_run(config, {});
  run->absorb(play_fixture(config, run->fixture(0), 0));
  std::int64_t number = 1;
  for (const int pair : points) {
    for (const int first_gets : {pair / 2, 2 - (pair - (pair / 2))}) {
      run->absorb({.number = number,
                   .moves = std::to_string(number),
                   .result = static_cast<Result>(first_gets),
                   .ending = "connection"});
      ++number;
    }
  }
  Json summary = run->summary();
  summary["finished"] = true;
  return tune_text(summary);
}

TEST_CASE("Any name comes back whole from a line of name and value") {
  for (const std::string name :
       {"Margin[1]", "a, b", "say \"x\"; y", "=1+1", "-a", "#b", "%c", "//d"}) {
    const Scratch folder;
    const std::string text = value_lines_text({{"weights", {{name, -0.5}}}});
    CHECK(text.find_first_of("=-") != 0);
    const Node read = load_values(folder.write("v.csv", text), "values");
    CHECK(read.at(name).text() == "-0.5");
  }
}

TEST_CASE("A tune says plainly whether it gained anything") {
  CHECK_THAT(tune_report({4, 4, 4, 2, 4, 4, 2, 2, 4, 2}),
             says("are stronger than the starting weights. Elo +240.8 ± "));
  CHECK_THAT(tune_report({4, 0, 2, 3}), says("NOT shown to be better"));
  CHECK_THAT(tune_report({0, 0, 0, 0, 0, 0}),
             says("WEAKER than the starting weights; keep those. Elo undefined"));
  CHECK_THAT(tune_report({}), says("their strength is unknown"));
}

TEST_CASE("Numbers and times are written for people") {
  CHECK(with_commas(999) == "999");
  CHECK(with_commas(-1'234'567) == "-1,234,567");
  CHECK(counted(1, "game") == "1 game");
  CHECK(time_text(0.42) == "0.4s");
  CHECK(time_text(59.7) == "1m00s");
  CHECK(time_text(7800) == "2h10m");
}

TEST_CASE("A table aligns by characters, not bytes") {
  CHECK(table({{"é", "1"}, {"abc", "100"}}, "<>") == "  é      1\n  abc  100\n");
}

TEST_CASE("The progress line fits its terminal") {
  const Progress progress{.total = 4000, .note = "Elo +1.0 ± 2.0"};
  CHECK(progress_text(progress, 1000, 100, 72, true) ==
        "██░░░░░░ 1,000/4,000 games  100/s  30s left  Elo +1.0 ± 2.0");
  CHECK(progress_text(progress, 1000, 100, 17, true) == "1,000/4,000 games");
  CHECK(progress_text(progress, 1000, {}, 72, false) ==
        "1,000/4,000 games  paused  Elo +1.0 ± 2.0");
  CHECK(progress_text({}, 0, 0, 200, true) == "0 games  0.0/s");
}

}  // namespace
}  // namespace spar
