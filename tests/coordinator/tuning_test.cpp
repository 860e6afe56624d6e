#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "coordinator/tuning/logistic_fit.h"
#include "coordinator/tuning/regression.h"
#include "engine/random.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

using Eigen::Vector3d;

constexpr const char* kSmallTune = R"(
game: loa
limit: {nodes: 60}
players: [{weights: plain}]
tune: {games: 101, check_games: 20}
)";

// Exact chances under `truth`, for random terms. The third term is always 0.
Observations observations_of(const Vector3d& truth) {
  Random random(1);
  Eigen::MatrixXd terms = Eigen::MatrixXd::Zero(300, 3);
  for (double& term : terms.leftCols(2).reshaped()) term = random.below(9) - 4;
  return {.terms = terms.sparseView(), .targets = (terms * truth).array().logistic()};
}

TEST_CASE("The fit recovers the weights behind exact chances, even from far away") {
  const Eigen::VectorXd fitted = fit_logistic(observations_of({0.5, -0.25, 0}),
                                              Vector3d(-20, 30, 7), Vector3d::Constant(1e-6));
  CHECK_THAT(fitted[0], WithinAbs(0.5, 1e-3));
  CHECK_THAT(fitted[1], WithinAbs(-0.25, 1e-3));
  CHECK(fitted[2] == 7);
}

TEST_CASE("The pull balances the evidence, even when every game went one way") {
  // With one won position of term 1, the minimum has 1 - sigmoid(w) = pull w; so at w = ln 3.
  const Observations won{.terms = Eigen::MatrixXd::Ones(1, 1).sparseView(),
                         .targets = Eigen::VectorXd::Ones(1)};
  const Eigen::VectorXd pull = Eigen::VectorXd::Constant(1, 0.25 / std::log(3));
  CHECK_THAT(fit_logistic(won, Eigen::VectorXd::Zero(1), pull)[0], WithinAbs(std::log(3), 1e-3));
}

TEST_CASE("Rounds rise to exactly the budget, and none is larger than the fit can use") {
  for (const std::int64_t budget : {1, 2, 47, 48, 250, 3001, 10'000'000}) {
    const auto ends = round_ends(budget);
    CHECK(ends.back() == budget);
    CHECK(ends.front() <= 64);
    CHECK(std::ranges::adjacent_find(
              ends, [](auto a, auto b) { return b <= a || b - a > 12'000; }) == ends.end());
  }
}

TEST_CASE("A tune plays its budget in self-play, then pairs against the start on other openings") {
  const Config config = config_from(kSmallTune, "tune");
  const auto run = make_run(config, {});
  CHECK(run->horizon() == round_ends(101).front());
  const auto games = play_out(config, *run);
  REQUIRE(games.size() == 121);

  std::set<std::string> openings;
  for (const PlayedGame& game : games) {
    openings.insert(game.moves.substr(0, 47));
    const bool tuned_first = (game.number - 101) % 2 == 0;
    CHECK(game.first == (game.number < 101 ? "player1" : (tuned_first ? "tuned" : "start")));
  }
  CHECK(openings.size() == 101 + 10);
  CHECK(run->steps().size() == round_ends(101).size());
  CHECK(run->summary()["check"]["games"] == 20);
  CHECK(run->summary()["weights"] != run->summary()["start_weights"]);
}

TEST_CASE("A resumed tune plays with its stored steps, not with what it would fit now") {
  const Config config = config_from(kSmallTune, "tune");
  const std::int64_t first_round = round_ends(101).front();
  const std::vector<double> stored(config.game->weights.size(), 6.6);
  const auto run = make_run(config, {{.games = first_round, .weights = stored}});
  for (std::int64_t number = 0; number < first_round; ++number) {
    CHECK(run->fixture(number).first->weights == config.game->plain_weights());
    run->absorb(play_fixture(config, run->fixture(number), number));
  }
  CHECK(run->fixture(first_round).first->weights == Weights(stored.size(), 7));
}

TEST_CASE("A tune whose games show no position to learn from keeps its weights") {
  const auto run = make_run(config_from("game: loa\ntune: {games: 1, check_games: 0}", "tune"), {});
  run->absorb({.result = Result::kSecondWins, .ending = "time"});
  CHECK(run->finished());
  CHECK(run->summary()["weights"] == run->summary()["start_weights"]);
}

TEST_CASE("A stored step of the wrong size is an error") {
  const Config config = config_from("game: loa\ntune: {games: 1}", "tune");
  const auto run = make_run(config, {{.games = 1, .weights = std::vector<double>(5000)}});
  CHECK_THROWS_WITH(run->absorb({.result = Result::kDraw}), says("do not fit this tune"));
}

TEST_CASE("A match with a tune's seed does not replay the openings that it learned from") {
  const Config match = config_from("game: loa\nplayers: [{}, {}]\nmatch: {games: 2}", "match");
  CHECK(make_run(match, {})->fixture(0).opening.seed !=
        make_run(config_from(kSmallTune, "tune"), {})->fixture(0).opening.seed);
}

}  // namespace
}  // namespace spar
