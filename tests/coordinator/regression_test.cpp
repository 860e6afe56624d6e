#include "coordinator/optimizers/regression/regression.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "coordinator/optimizers/regression/logistic_fit.h"
#include "engine/base/random.h"
#include "engine/games/registry.h"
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

Prior unbounded(const Eigen::VectorXd& weights, double pull) {
  const Eigen::VectorXd ones = Eigen::VectorXd::Ones(weights.size());
  return {.weights = weights, .pull = pull * ones, .min = -1e9 * ones, .max = 1e9 * ones};
}

TEST_CASE("A weight's interval misses about one time in twenty, though a game's positions agree") {
  constexpr int kTrials = 400;
  constexpr int kGames = 200;
  constexpr int kPositions = 5;
  const Vector3d truth(0.3, -0.2, 0);
  const Prior prior = unbounded(Vector3d::Zero(), 1e-3);
  Random random(7);
  int misses = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    Eigen::MatrixXd terms(kGames * kPositions, 3);
    Observations seen{.targets = Eigen::VectorXd(terms.rows())};
    for (int first = 0; first < terms.rows(); first += kPositions) {
      const Vector3d position(random.below(9) - 4, random.below(9) - 4, 0);
      const bool is_won = random.fraction() < 1 / (1 + std::exp(-position.dot(truth)));
      terms.middleRows(first, kPositions).rowwise() = position.transpose();
      seen.targets.segment(first, kPositions).setConstant(is_won ? 1 : 0);
      seen.opening_ends.push_back(first + kPositions);
    }
    seen.terms = terms.sparseView();
    const Eigen::VectorXd fitted = fit_logistic(seen, prior);
    const Eigen::VectorXd errors = standard_errors(seen, prior, fitted);
    misses += std::abs(fitted[0] - truth[0]) > 1.96 * errors[0] ? 1 : 0;
    REQUIRE(errors[2] == 0);
  }
  // Taking the positions to be independent would miss about 150 times.
  CHECK(misses >= 10);
  CHECK(misses <= 34);
}

TEST_CASE("The fit recovers the weights behind exact chances, even from far away") {
  const Eigen::VectorXd fitted =
      fit_logistic(observations_of({0.5, -0.25, 0}), unbounded(Vector3d(-20, 30, 7), 1e-6));
  CHECK_THAT(fitted[0], WithinAbs(0.5, 1e-3));
  CHECK_THAT(fitted[1], WithinAbs(-0.25, 1e-3));
  CHECK(fitted[2] == 7);
}

TEST_CASE("A weight that is stopped by a bound leaves the rest to its twin") {
  const Observations twins{.terms = Eigen::MatrixXd::Ones(1000, 2).sparseView(),
                           .targets = Eigen::VectorXd::Constant(1000, 0.75)};
  Prior prior = unbounded(Eigen::Vector2d::Zero(), 1e-6);
  prior.max[0] = 0.1;
  const Eigen::VectorXd fitted = fit_logistic(twins, prior);
  CHECK_THAT(fitted[0], WithinAbs(0.1, 1e-9));
  CHECK_THAT(fitted[1], WithinAbs(std::log(3) - 0.1, 1e-3));
}

TEST_CASE("The fit recovers a thousand sparse weights") {
  constexpr int kWeights = 1000;
  constexpr int kPositions = 20'000;
  Random random(1);
  Eigen::VectorXd truth(kWeights);
  for (double& weight : truth) weight = random.fraction() - 0.5;
  Observations observations{.terms = {kPositions, kWeights}};
  for (int row = 0; row < kPositions; ++row) {
    observations.terms.startVec(row);
    for (int column = random.below(100); column < kWeights; column += 1 + random.below(100))
      observations.terms.insertBack(row, column) = random.below(2) == 0 ? 1 : -1;
  }
  observations.terms.finalize();
  observations.targets = (observations.terms * truth).array().logistic();
  const Prior prior = unbounded(Eigen::VectorXd::Zero(kWeights), 1e-3);
  CHECK((fit_logistic(observations, prior) - truth).cwiseAbs().maxCoeff() < 0.01);
}

TEST_CASE("The pull balances the evidence, even when every game went one way") {
  // With one won position of term 1, the minimum has 1 - sigmoid(w) = pull w; so at w = ln 3.
  const Observations won{.terms = Eigen::MatrixXd::Ones(1, 1).sparseView(),
                         .targets = Eigen::VectorXd::Ones(1)};
  CHECK_THAT(fit_logistic(won, unbounded(Eigen::VectorXd::Zero(1), 0.25 / std::log(3)))[0],
             WithinAbs(std::log(3), 1e-3));
}

TEST_CASE("Rounds rise to exactly the budget, and none is larger than the fit can use") {
  for (const std::int64_t budget : {1, 2, 47, 48, 250, 3001, 10'000'000}) {
    const auto ends = RegressionProblem{.games = budget}.round_ends();
    CHECK(ends.back() == budget);
    CHECK(ends.front() <= 64);
    CHECK(std::ranges::adjacent_find(
              ends, [](auto a, auto b) { return b <= a || b - a > 12'000; }) == ends.end());
  }
}

TEST_CASE("A resumed tune plays with its stored steps, not with what it would fit now") {
  const Config config = config_from(kSmallTune, "tune");
  const std::int64_t first_round = RegressionProblem{.games = 101}.round_ends().front();
  const std::vector<double> stored(config.game->weights.size(), 6.6);
  const auto run = make_run(config);
  for (std::int64_t number = 0; number < first_round; ++number) {
    CHECK(run->fixture(number).first->built_in == config.game->plain_engine());
    run->absorb(play_fixture(config, run->fixture(number), number));
  }
  REQUIRE(run->needs_step());
  run->adopt({.games = first_round, .weights = stored});
  CHECK(run->fixture(first_round).first->built_in.weights == Weights(stored.size(), 7));
}

TEST_CASE("A tune whose games show no position to learn from keeps its weights") {
  const auto run = make_run(config_from("game: loa\ntune: {games: 1, check_games: 0}", "tune"));
  absorb_and_step(*run, {.result = Result::kSecondWins, .ending = "time"});
  CHECK(run->finished());
  CHECK(results_json(*run)["weights"] == results_json(*run)["start_weights"]);
}

TEST_CASE("A stored step of the wrong size is an error") {
  const Config config = config_from("game: loa\ntune: {games: 1}", "tune");
  const auto run = make_run(config);
  run->absorb({.result = Result::kDraw});
  CHECK_THROWS_WITH(run->adopt({.games = 1, .weights = std::vector<double>(5000)}),
                    says("do not fit this tune"));
}

TEST_CASE("Regression changes only the chosen weights, from their starts and within their ranges") {
  const Config config = config_from(R"(
game: loa
limit: {nodes: 60}
players: [{weights: plain}]
tune:
  games: 60
  check_games: 0
  parameters: [{name: mobility, start: -5, min: -9, max: 1}, {name: tempo}])",
                                    "tune");
  const auto run = make_run(config);
  CHECK(run->fixture(0).first->built_in[config.game->find_tunable("mobility").index] == -5);
  play_out(config, *run);
  Json weights = results_json(*run)["weights"];
  CHECK(weights["mobility"] == 1);
  CHECK(weights["tempo"] > 0);
  weights.update({{"mobility", -5}, {"tempo", 0}});
  CHECK(weights == results_json(*run)["start_weights"]);
}

TEST_CASE("A position is not quiet if its mover is in check, or about to win a piece") {
  const auto game = make_game(find_game("chess"));
  const auto is_quiet = [&](const std::string& moves, const std::string& move) {
    const auto board = open_game(*game, {.moves = moves}).board;
    return game->is_quiet(*board, board->find_move(move));
  };
  CHECK(is_quiet("e4 d5", "e5"));
  CHECK_FALSE(is_quiet("e4 d5", "exd5"));
  CHECK_FALSE(is_quiet("e4 d5 Bb5+", "c6"));
}

}  // namespace
}  // namespace spar
