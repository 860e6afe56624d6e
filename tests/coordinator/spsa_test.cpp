#include "coordinator/tuning/spsa.h"

#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

Config spsa_config(const std::string& tune) {
  return config_from("game: chess\nplayers: [{weights: plain}]\ntune: " + tune, "tune");
}

// Tells a pair in which "plus" wins both games, loses both, or neither.
void tell_pair(Spsa& spsa, std::int64_t pair, int sign) {
  const Result first = sign == 0 ? Result::kDraw : win_for(sign > 0 ? kFirst : kSecond);
  const Result second = sign == 0 ? Result::kDraw : win_for(sign > 0 ? kSecond : kFirst);
  spsa.tell({.number = 2 * pair, .result = first});
  spsa.tell({.number = (2 * pair) + 1, .result = second});
}

TEST_CASE("SPSA's first probe and step are those of Fishtest's formulas") {
  Spsa spsa(
      spsa_config("{games: 2000, window: 1, parameters: [{name: pawn, start: 0, min: -9000, max: "
                  "9000, c_end: 1000, r_end: 0.02}]}"));
  const Trial trial = spsa.trial(0);
  const int probe = trial.first->weights[0];
  // c = 1000 * 1000^0.101 = 2009.1, and a = 0.02 * 1000^2 * (1100 / 101)^0.602 = 84207.
  CHECK_THAT(std::abs(probe), WithinAbs(2009.1, 1));
  CHECK_THAT(trial.second->weights[0], WithinAbs(-probe, 1));
  CHECK(spsa.trial(1).second->weights == trial.first->weights);
  CHECK(spsa.trial(1).opening == trial.opening);
  tell_pair(spsa, 0, 1);
  CHECK(spsa.best().weights[0] == (probe > 0 ? 84 : -84));
}

TEST_CASE("A pair's values do not depend on which results of its window are in") {
  Spsa spsa(
      spsa_config("{games: 200, window: 3, parameters: [{name: pawn, start: 100, min: 0, max: 200, "
                  "r_end: 1}]}"));
  for (std::int64_t pair = 0; pair < 10; ++pair) {
    REQUIRE(spsa.horizon() == 2 * (pair + 3));
    const Weights early = spsa.trial(2 * (pair + 2)).first->weights;
    tell_pair(spsa, pair, 1);
    CHECK(spsa.trial(2 * (pair + 2)).first->weights == early);
  }
}

TEST_CASE("SPSA climbs toward the winners, and stays within bounds") {
  Spsa spsa(
      spsa_config("{games: 4000, parameters: [{name: pawn, start: 20, min: 0, max: 200, r_end: "
                  "0.02}, {name: knight, start: 20, min: 0, max: 50, r_end: 0.02}]}"));
  const auto merit = [](const Player& player) {
    return player.weights[1] - std::abs(player.weights[0] - 120);
  };
  for (std::int64_t pair = 0; pair < 2000; ++pair) {
    const Trial trial = spsa.trial(2 * pair);
    REQUIRE(trial.first->weights[1] <= 50);
    tell_pair(spsa, pair, merit(*trial.first) - merit(*trial.second));
  }
  CHECK_THAT(spsa.best().weights[0], WithinAbs(120, 10));
  CHECK(spsa.best().weights[1] >= 45);
  CHECK(spsa.start().weights[0] == 20);
}

TEST_CASE("Parameters are read from Fishtest's and OpenBench's lines") {
  const Scratch folder;
  const auto read = [&](const std::string& text) {
    return std::get<TuneSettings>(
               spsa_config("{games: 2, parameters: '" + folder.write("p.csv", text) + "'}")
                   .settings)
        .parameters;
  };
  const auto parameters =
      read("pawn,100,50,150,5,0.0020\r\n\r\nrook, int, 500.0, 0, 900, 20, 0.01\r\n");
  REQUIRE(parameters.size() == 2);
  CHECK(parameters[0].max == 150);
  CHECK(parameters[1].c_end == 20);
  CHECK_THAT(refusal([&] { return read("pawn,1,0,2\npwan,1,0,2"); }),
             says("p.csv:2: ") && says("did you mean 'pawn'"));
  CHECK_THAT(refusal([&] { return read("pawn,3,0,2"); }), says("start"));
  CHECK_THAT(refusal([&] { return read("pawn 1 0 2"); }), says("expected name"));
  for (const char* saved : {"pawn;INT;1;0;9;2,5;0,002;\n;;;\n", "\"pawn\"\t\"1\"\t0\t9\t2.5\t0.002",
                            "C_end,Name,max,min,start\n2.5,pawn,9,0,1"}) {
    CHECK(read(saved).at(0).c_end == 2.5);
    CHECK(read(saved).at(0).max == 9);
  }
  CHECK_THAT(refusal([&] { return read("pawn,1,0,2\npawn,1,0,2"); }), says("repeated"));
}

}  // namespace
}  // namespace spar
