// Games that share an opening, and what they count for.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/stats/clusters.h"
#include "coordinator/stats/ratings.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

// Plays a run as if under a clock: no two games are alike, and in each pair the first player named
// wins both games, or one in `draws_every` pairs shares them.
void absorb_varied_games(Run& run, int draws_every) {
  for (std::int64_t number = 0; !run.finished(); ++number) {
    REQUIRE(number < run.horizon());
    const Opening opening = run.fixture(number).opening;
    const Result win = win_for(number % 2 == 0 ? kFirst : kSecond);
    run.absorb({.number = number,
                .position = opening.position,
                .moves = fmt::format("{} {}", opening.moves, number),
                .opening_plies = 1,
                .result = number / 2 % draws_every == 0 ? Result::kDraw : win});
  }
}

TEST_CASE("The design effect is 1 without repeats, and the cluster size if repeats agree") {
  Clusters once;
  Clusters agreeing;
  Clusters unrelated;
  for (int opening = 0; opening < 1000; ++opening) {
    once.add(opening, opening % 5);
    for (int pass = 0; pass < 5; ++pass) {
      agreeing.add(opening, opening % 5);
      unrelated.add(opening, pass);
    }
  }
  CHECK(once.design_effect() == 1);
  CHECK(agreeing.design_effect() == 5);
  CHECK(unrelated.design_effect() == 1);
}

TEST_CASE("Four copies of each pair, at a design effect of 4, give the figures of one") {
  const Pairs once{3, 18, 41, 29, 9};
  const Pairs copies{12, 72, 164, 116, 36};
  const Sprt sprt{.elo0 = 0, .elo1 = 5};
  CHECK(strength(copies, 4).elo95 == strength(once).elo95);
  CHECK_THAT(llr(copies, sprt, 4), WithinAbs(llr(once, sprt), 1e-9));
  CHECK(rate(2, std::array{Meeting{0, 1, evidence_of(copies, 4)}})[0].elo95 ==
        rate(2, std::array{Meeting{0, 1, evidence_of(once)}})[0].elo95);
  CHECK(significant_sign({0, 0, 4, 0, 8}) == 1);
  CHECK(significant_sign({0, 0, 4, 0, 8}, 4) == 0);
}

TEST_CASE("Timed games from one opening are one pair's worth, in a match and in its ratings") {
  const auto run =
      make_run(config_from("{game: loa, limit: {movetime: 1ms}, players: [{}, {}], "
                           "start_from: {moves: d1-b3}, match: {games: 400}}",
                           "match"));
  absorb_varied_games(*run, 2);
  const Json summary = results_json(*run);
  CHECK(summary["matches"][0]["distinct_pairs"] == Json{0, 0, 100, 0, 100});
  CHECK(summary["matches"][0]["effective_pairs"] == 1);
  CHECK(summary["matches"][0]["elo95"].is_null());
  CHECK(summary["matches"][0]["los"].is_null());
  CHECK(summary["ratings"][0]["elo95"].is_null());
}

TEST_CASE("An SPRT ends with its book, or under a clock once its pairs are worth a tenth") {
  const auto [lines, limit, pairs] = GENERATE(Catch::Generators::table<int, std::string, int>(
      {{1, "movetime: 1ms", 10}, {500, "nodes: 1", 500}, {500, "movetime: 1ms", 5000}}));
  std::string book;
  for (int line = 0; line < lines; ++line) book += fmt::format("move{}\n", line);
  const Scratch folder;
  const auto run =
      make_run(config_from(fmt::format("game: external\nlimit: {{{}}}\nstart_from: {{book: '{}'}}\n"
                                       "players: [{{name: a, engine: a}}, {{name: b, engine: b}}]\n"
                                       "match: {{sprt: {{elo0: -5, elo1: 5}}}}",
                                       limit, folder.write("book.txt", book)),
                           "match"));
  absorb_varied_games(*run, 1);
  const Json match = results_json(*run)["matches"][0];
  CHECK(match["games"] == 2 * pairs);
  CHECK(match["sprt"]["out_of_openings"] == true);
}

TEST_CASE("Mirror images are one opening, and an SPRT stops 100 pairs after the last new one") {
  const Config config = config_from(
      "{game: loa, limit: {nodes: 10}, start_from: {random_plies: 1}, players: [{}, {weights: "
      "plain}], match: {sprt: {elo0: 0, elo1: 5}}}",
      "match");
  const auto run = make_run(config);
  play_out(config, *run);
  const Json match = results_json(*run)["matches"][0];
  // The 36 first moves are nine and their mirror images.
  CHECK(match["distinct_openings"] == 9);
  CHECK(match["effective_pairs"] <= 9);
  CHECK(match["games"] >= 2 * (9 + 100));
  CHECK(match["sprt"]["out_of_openings"] == true);
}

TEST_CASE("With a die, every pair is an opening of its own") {
  const Config config = config_from(
      "{game: shatranj-dice, limit: {nodes: 10}, start_from: {random_plies: 0}, players: [{}, {}], "
      "match: {games: 20, sprt: {elo0: 0, elo1: 5}}}",
      "match");
  const auto run = make_run(config);
  play_out(config, *run);
  CHECK(results_json(*run)["matches"][0]["effective_pairs"] == 10);
}

TEST_CASE("A tune has no verdict before its closing match ends, and none from one opening") {
  const std::string start = GENERATE("random_plies: 8", "moves: d1-b3");
  const auto run = make_run(
      config_from("{game: loa, limit: {movetime: 1ms}, tune: {games: 2, method: spsa, check_games: "
                  "40}, start_from: {" +
                      start + "}}",
                  "tune"));
  const bool has_one_opening = start == "moves: d1-b3";
  for (std::int64_t number = 0; !run->finished(); ++number) {
    if (number > 2) CHECK(results_json(*run)["check"]["verdict"].is_null());
    run->absorb({.number = number,
                 .moves = fmt::format("{} {}", has_one_opening ? 0 : number / 2, number),
                 .opening_plies = 1,
                 .result = number % 2 == 0 ? Result::kFirstWins : Result::kSecondWins});
  }
  CHECK(results_json(*run)["check"]["verdict"] == (has_one_opening ? "undecided" : "stronger"));
}

TEST_CASE("A tune that gives intervals takes random plies only if it has too few openings") {
  const Scratch folder;
  const std::string book = "book: '" + folder.write("book.txt", "d1-b3\nc1-c3\nb1-b3\nd1-d3") + "'";
  const auto random_plies = [](const std::string& start, const std::string& tune) {
    return config_from("{game: loa, start_from: {" + start + "}, tune: {" + tune + "}}", "tune")
        .start_from.random_plies;
  };
  CHECK(random_plies(book, "games: 8, check_games: 0") == 0);
  CHECK(random_plies(book, "games: 9, check_games: 0") == 8);
  CHECK(random_plies(book, "games: 8, check_games: 2") == 8);
  CHECK(random_plies(book, "games: 2000, method: adaptive") == 8);
  CHECK(random_plies(book, "games: 2000, method: spsa") == 0);
  CHECK(random_plies("moves: d1-b3", "games: 2000") == 8);
  CHECK_THROWS_WITH(random_plies(book + ", random_plies: 0", "games: 2000"),
                    says("it needs 1000 openings to learn from, and has 2"));
}

TEST_CASE("Regression learns nothing from a repeated game, and gives no interval from few") {
  const Config config = config_from(
      "{game: loa, limit: {nodes: 30}, players: [{weights: plain}], tune: {games: 40, "
      "check_games: 0}}",
      "tune");
  const auto tuned_from = [&](int games, int copies) {
    const auto run = make_run(config);
    for (int number = 0; number < 40; ++number) {
      absorb_and_step(*run, number < games * copies
                                ? play_fixture(config, run->fixture(number % games), number)
                                : PlayedGame{.number = number, .result = Result::kDraw});
    }
    return results_json(*run);
  };
  const Json repeated = tuned_from(4, 10);
  CHECK(repeated["weights"] != repeated["start_weights"]);
  CHECK(repeated["weights"] == tuned_from(4, 1)["weights"]);
  for (const Json& parameter : repeated["parameters"]) CHECK(parameter["value95"].is_null());
}

}  // namespace
}  // namespace spar
