#include <nlohmann/json.hpp>

#include "cli/output/progress_line.h"
#include "coordinator/config/values_file.h"
#include "coordinator/exports/weights.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/runs/tune/tune.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/table.h"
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
  const auto run = make_run(config);
  absorb_and_step(*run, play_fixture(config, run->fixture(0), 0));
  std::int64_t number = 1;
  for (const int pair : points) {
    for (const int first_gets : {pair / 2, 2 - (pair - (pair / 2))}) {
      run->absorb({.number = number,
                   .moves = std::to_string((number + 1) / 2),
                   .opening_plies = 1,
                   .result = static_cast<Result>(first_gets),
                   .ending = "connection"});
      ++number;
    }
  }
  return tune_text({.results = run->results()}, 0);
}

TEST_CASE("Any name comes back whole from a line of name and value") {
  for (const std::string name :
       {"Margin[1]", "a, b", "say \"x\"; y", "=1+1", "-a", "#b", "%c", "//d"}) {
    const Scratch folder;
    const std::string text = value_lines_text({.results = TuneResults{.weights = {{name, -0.5}}}});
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

TEST_CASE("A player without a rating is ranked by its score") {
  // Each won every game against the next, but for the last two, which alone have ratings.
  const std::vector<std::string> names = {"one", "two", "three", "four", "five"};
  MatchResults results;
  for (std::size_t a = 0; a < names.size(); ++a) {
    results.ratings.push_back({{}, names[a]});
    if (a >= 3) results.ratings.back().elo = a == 3 ? 95 : -95;
    for (std::size_t b = a + 1; b < names.size(); ++b) {
      const int losses = a < 3 ? 0 : 1;
      results.pairings.push_back({{.players = {names[a], names[b]},
                                   .wins = 4 - losses,
                                   .losses = losses,
                                   .pairs = {0, 0, losses, 0, 2 - losses}}});
    }
  }
  CHECK_THAT(ratings_text(results),
             says("1  one") && says("2  two") && says("3  three") && says("4  four"));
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
