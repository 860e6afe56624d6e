#include <set>

#include <nlohmann/json.hpp>

#include "coordinator/model/fingerprint.h"
#include "coordinator/stats/sprt.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

Config match_config(const std::string& rest) {
  return config_from(
      "game: loa\nlimit: {nodes: 40}\nplayers: [{name: a}, {name: b, weights: plain}]\n" + rest,
      "match");
}

TEST_CASE("A pair shares its opening and dice, and swaps colours") {
  const auto run = make_run(match_config("match: {games: 4}"));
  CHECK(run->fixture(2).first->name == "a");
  CHECK(run->fixture(2).second->name == "b");
  CHECK(run->fixture(3).first->name == "b");
  CHECK(run->fixture(2).opening.seed == run->fixture(3).opening.seed);
  CHECK(run->fixture(1).opening.seed != run->fixture(2).opening.seed);
}

TEST_CASE("A match counts games and pairs from the first player's side") {
  const auto run = make_run(match_config("match: {games: 6}"));
  using enum Result;
  std::int64_t number = 0;
  for (const Result result :
       {kFirstWins, kSecondWins, kFirstWins, kFirstWins, kDraw, kSecondWins}) {
    CHECK_FALSE(run->finished());
    run->absorb({.number = number,
                 .moves = std::to_string(number),
                 .result = result,
                 .ending = number == 0 ? "time" : "connection"});
    ++number;
  }
  CHECK(run->finished());
  const Json match = results_json(*run)["matches"][0];
  CHECK(match["wins"] == 4);
  CHECK(match["draws"] == 1);
  CHECK(match["losses"] == 1);
  CHECK(match["pairs"] == Json{0, 0, 1, 1, 1});
  CHECK_THAT(match["first_score"].get<double>(), WithinAbs(3.5 / 6, 1e-9));
  CHECK(match["faults"] == 1);
  CHECK(match["endings"]["connection"] == 5);
  CHECK_THAT(match["elo"].get<double>(), WithinAbs(190.8485, 1e-4));  // 400 log10(3)
}

TEST_CASE("Repeating one opening gives no interval, however many games are played") {
  const Config config = match_config("start_from: {random_plies: 0}\nmatch: {games: 40}");
  const auto run = make_run(config);
  play_out(config, *run);
  const Json match = results_json(*run)["matches"][0];
  CHECK(match["games"] == 40);
  CHECK(total(match["distinct_pairs"].get<Pairs>()) == 1);
  CHECK(match["distinct_openings"] == 1);
  CHECK(match["elo95"].is_null());
}

TEST_CASE("Games repeat one another if only the order of their opening moves differs") {
  const auto print = [](const char* moves) {
    return fingerprint({.moves = moves, .opening_plies = 3});
  };
  CHECK(print("a b c d e f") == print("c b a d e f"));
  CHECK(print("a b c d e f") != print("b a c d e f"));
  CHECK(print("a b c d e f") != print("a b c f e d"));
}

TEST_CASE("An SPRT ends at the very pair that crosses its bound") {
  const Config config = match_config("match: {sprt: {elo0: 0, elo1: 40}}");
  const auto run = make_run(config);
  CHECK_FALSE(run->progress().total);
  const auto games = play_out(config, *run);

  const Sprt sprt{.elo0 = 0, .elo1 = 40};
  Pairs pairs{};
  for (std::size_t i = 0; i < games.size(); i += 2) {
    REQUIRE(sprt.verdict(llr(pairs, sprt)) == Verdict::kUndecided);
    ++pairs[half_points(games[i].result, kFirst) + half_points(games[i + 1].result, kSecond)];
  }
  const Json state = results_json(*run)["matches"][0]["sprt"];
  CHECK(state["verdict"] == "H1");
  CHECK(state["llr"] == llr(pairs, sprt));
}

TEST_CASE("An SPRT stops undecided at its cap, or when its openings run out") {
  const auto outcome = [](const std::string& rest) {
    const Config config = match_config(rest);
    const auto run = make_run(config);
    play_out(config, *run);
    return results_json(*run)["matches"][0];
  };
  const Json capped = outcome("match: {games: 6, sprt: {elo0: 0, elo1: 5}}");
  CHECK(capped["games"] == 6);
  CHECK(capped["sprt"]["verdict"] == "undecided");

  const Json stuck = outcome("start_from: {moves: d1-b3}\nmatch: {sprt: {elo0: 0, elo1: 100}}");
  CHECK(total(stuck["distinct_pairs"].get<Pairs>()) == 1);
  CHECK(stuck["sprt"]["verdict"] == "undecided");
  CHECK(stuck["sprt"]["out_of_openings"] == true);
}

TEST_CASE("In a round robin all meet, and in a gauntlet the first meets the rest") {
  const auto pairings = [](const std::string& format) {
    const auto run =
        make_run(config_from("game: loa\nplayers: [{name: a}, {name: b}, {name: c}, {name: d}]\n"
                             "match: {games: 4, format: " +
                                 format + "}",
                             "match"));
    std::string order;
    std::set<std::uint64_t> seeds;
    for (std::int64_t number = 0; number < run->horizon(); number += 2) {
      order += run->fixture(number).first->name + run->fixture(number + 1).first->name + " ";
      CHECK(seeds.insert(run->fixture(number).opening.seed).second);
    }
    return order;
  };
  CHECK(pairings("round_robin") == "ab ac ad bc bd cd ab ac ad bc bd cd ");
  CHECK(pairings("gauntlet") == "ab ac ad ab ac ad ");
}

}  // namespace
}  // namespace spar
