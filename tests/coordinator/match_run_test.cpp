#include <nlohmann/json.hpp>

#include "coordinator/runs/fingerprint.h"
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
  const auto run = make_run(match_config("match: {games: 4}"), {});
  CHECK(run->fixture(2).first->name == "a");
  CHECK(run->fixture(2).second->name == "b");
  CHECK(run->fixture(3).first->name == "b");
  CHECK(run->fixture(2).opening.seed == run->fixture(3).opening.seed);
  CHECK(run->fixture(1).opening.seed != run->fixture(2).opening.seed);
}

TEST_CASE("A match counts games and pairs from the first player's side") {
  const auto run = make_run(match_config("match: {games: 6}"), {});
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
  const Json match = run->summary()["matches"][0];
  CHECK(match["wins"] == 4);
  CHECK(match["draws"] == 1);
  CHECK(match["losses"] == 1);
  CHECK(match["pairs"] == Json{0, 0, 1, 1, 1});
  CHECK(match["faults"] == 1);
  CHECK(match["endings"]["connection"] == 5);
  CHECK_THAT(match["elo"].get<double>(), WithinAbs(190.8485, 1e-4));  // 400 log10(3)
}

TEST_CASE("Repeating one opening gives no interval, however many games are played") {
  const Config config = match_config("start_from: {random_plies: 0}\nmatch: {games: 40}");
  const auto run = make_run(config, {});
  play_out(config, *run);
  const Json match = run->summary()["matches"][0];
  CHECK(match["games"] == 40);
  CHECK(match["distinct_pairs"] == 1);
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

}  // namespace
}  // namespace spar
