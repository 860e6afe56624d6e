#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "coordinator/optimizers/regression/regression.h"
#include "coordinator/runs/tune/tune.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

Config small_tune(const std::string& keys, const std::string& more = "") {
  return config_from(
      "game: loa\nlimit: {nodes: 30}\nplayers: [{weights: plain}]\ntune: {" + keys + "}\n" + more,
      "tune");
}

TEST_CASE("A tune plays its budget in self-play, then pairs against the start on other openings") {
  const Config config = small_tune("games: 101, check_games: 20");
  const auto run = make_run(config);
  CHECK(run->horizon() == RegressionProblem{.games = 101}.round_ends().front());
  const auto games = play_out(config, *run);
  REQUIRE(games.size() == 121);

  std::set<std::string> openings;
  for (const PlayedGame& game : games) {
    openings.insert(game.moves.substr(0, 47));
    const bool tuned_first = (game.number - 101) % 2 == 0;
    CHECK(game.first == (game.number < 101 ? "player1" : (tuned_first ? "tuned" : "start")));
  }
  CHECK(openings.size() == 101 + 10);
  CHECK(results_json(*run)["check"]["games"] == 20);
  CHECK(results_json(*run)["weights"] != results_json(*run)["start_weights"]);
}

TEST_CASE("A match with a tune's seed does not replay the openings that it learned from") {
  const Config match = config_from("game: loa\nplayers: [{}, {}]\nmatch: {games: 2}", "match");
  CHECK(make_run(match)->fixture(0).opening.seed !=
        make_run(small_tune("games: 1"))->fixture(0).opening.seed);
}

TEST_CASE("Checks on the way change neither what is learnt nor any game already decided") {
  const std::string what =
      GENERATE("method: regression", "method: spsa", "method: adaptive", "window: 10");
  const Config plain = small_tune(what + ", games: 200, check_games: 4");
  const auto unchecked = make_run(plain);
  play_out(plain, *unchecked);

  const Config config =
      small_tune(what + ", games: 218, check_games: 4, progress_checks: 3, progress_games: 6");
  const auto run = make_run(config);
  std::vector<PlayedGame> games;
  for (std::size_t absorbed = 0; !run->finished(); ++absorbed) {
    REQUIRE(run->horizon() >= std::ssize(games));
    while (std::ssize(games) < run->horizon())
      games.push_back(play_fixture(config, run->fixture(std::ssize(games)), std::ssize(games)));
    const Fixture late = run->fixture(games.at(absorbed).number);
    REQUIRE(play_fixture(config, late, games[absorbed].number) == games[absorbed]);
    absorb_and_step(*run, games[absorbed]);
  }
  CHECK(games.size() == 222);
  const Json summary = results_json(*run);
  CHECK(summary["weights"] == results_json(*unchecked)["weights"]);
  REQUIRE(summary["progress_checks"].size() == 3);
  CHECK(summary["progress_checks"][1]["learnt_games"] == 100);
  CHECK(summary["progress_checks"][1]["games"] == 6);
  CHECK(summary["check"]["games"] == 4);
}

TEST_CASE("The closing match has lines of its own even from a book that the tune uses up") {
  const Scratch folder;
  const std::string book = folder.write(
      "book.txt",
      "1. d1-b3 *\n1. c1-c3 *\n1. b1-b3 *\n1. d1-d3 *\n1. b1-d3 *\n1. b1-h1 *\n1. c1-e3 *\n");
  const Config config = small_tune("method: spsa, games: 40, check_games: 20, progress_checks: 0",
                                   "start_from: {book: '" + book + "'}");
  std::map<bool, std::set<std::string>> lines;
  for (const PlayedGame& game : play_out(config, *make_run(config)))
    lines[game.number >= 40].insert(game.moves.substr(0, 5));
  CHECK(lines[false].size() == 4);
  CHECK(lines[true].size() == 3);
  lines[false].merge(lines[true]);
  CHECK(lines[false].size() == 7);
}

TEST_CASE("Adaptive takes over from where regression ended, and resumes as it went") {
  const Config config = small_tune("games: 401, check_games: 0, only: [mobility, search_killer]");
  const std::int64_t handover = config.settings_as<TuneSettings>().regression_games;
  const auto run = make_run(config);
  const auto games = play_out(config, *run);
  REQUIRE(games.size() == 401);
  CHECK(games[handover - 1].first == "player1");
  CHECK(games[handover].first == "plus");

  const std::size_t mobility = config.game->find_tunable("mobility").index;
  const auto resumed = make_run(config);
  for (const PlayedGame& game : games) {
    const std::vector<Step> steps = absorb_and_step(*resumed, game);
    if (game.number + 1 == handover) {
      CHECK(resumed->fixture(handover).second->built_in[mobility] ==
            std::lround(steps.at(0).weights[mobility]));
    }
  }
  CHECK(results_json(*run)["parameters"][0]["method"] == "adaptive");
  CHECK(results_json(*resumed) == results_json(*run));
}

}  // namespace
}  // namespace spar
