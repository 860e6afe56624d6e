// Parameters with one bound, and those that are held still.
#include <nlohmann/json.hpp>

#include "coordinator/optimizers/adaptive/adaptive.h"
#include "coordinator/optimizers/spsa.h"
#include "coordinator/runs/identity.h"
#include "coordinator/runs/resolved_config.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

Config tune_of_parameter(const std::string& parameter) {
  return config_from("{game: loa, tune: {games: 100, parameters: [{" + parameter + "}]}}", "tune");
}

TEST_CASE("A weight with one bound has only that in its run, and a search constant has both") {
  const auto resolved = [](const std::string& parameter) {
    return resolved_json(tune_of_parameter(parameter))["tune"]["parameters"][0];
  };
  CHECK(resolved("name: quads, min: -500") == Json{{"name", "quads"}, {"min", -500}});
  CHECK(resolved("name: quads, max: 500") == Json{{"name", "quads"}, {"max", 500}});
  CHECK(resolved("name: search_killer, min: 1") ==
        Json{{"name", "search_killer"}, {"min", 1}, {"max", 256}});
  CHECK_THAT(refusal([] { return tune_of_parameter("name: quads, start: 0, min: 9000"); }),
             says("quads would start at 0, below its min of 9000"));
}

TEST_CASE("Adaptive and SPSA pass a guessed bound, and keep to the one that is given") {
  const int sign = GENERATE(1, -1);
  const Parameter parameter{.min = -10,
                            .max = 10,
                            .has_guessed_min = sign < 0,
                            .has_guessed_max = sign > 0,
                            .c_end = 4,
                            .r_end = 0.02};
  const BlackBoxProblem problem{.parameters = {parameter}, .pairs = 4000, .seed = 1};
  // Strength is a parabola, 280 Elo down at 40 from its peak.
  const auto climbed = [&](BlackBoxMethod&& method, double optimum) {
    Random random(2);
    for (std::int64_t pair = 0; pair < problem.pairs; ++pair) {
      const auto [plus, minus] = method.probe(pair);
      REQUIRE(std::min(sign * plus[0], sign * minus[0]) >= -10);
      const double edge = (std::pow(minus[0] - optimum, 2) - std::pow(plus[0] - optimum, 2)) / 1000;
      const auto game = [&] { return random.fraction() < 1 / (1 + std::exp(-edge)) ? 1 : -1; };
      const int first = game();
      method.learn(first + game());
    }
    return sign * std::move(method).best()[0];
  };
  CHECK_THAT(climbed(Adaptive(problem), sign * 40), WithinAbs(40, 4));
  CHECK_THAT(climbed(Spsa(problem), sign * 40), WithinAbs(40, 4));
  CHECK_THAT(climbed(Adaptive(problem), sign * -40), WithinAbs(-10, 1));
  CHECK_THAT(climbed(Spsa(problem), sign * -40), WithinAbs(-10, 1));
}

}  // namespace
}  // namespace spar
