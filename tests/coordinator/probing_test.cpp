// Regression on an engine that shows only its options, with engines whose terms are known.
#include <cmath>

#include "coordinator/optimizers/probing/probed_regression.h"
#include "coordinator/optimizers/probing/ridge_fit.h"
#include "coordinator/runs/tune/declared_parameters.h"
#include "engine/search/score.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

using OptionMap = std::map<std::string, double>;
// The score of a position, which is given as a seed.
using Formula = std::function<double(const OptionMap&, Random)>;

// As a worker would, but without groups.
AnalysisResult answer_by(const Formula& formula, const Analysis& analysis) {
  OptionMap options;
  for (const auto& [name, value] : analysis.player->options) options[name] = std::stod(value);
  const auto score = [&](const OptionMap& values, int position) {
    return static_cast<int>(
        formula(values, Random(derive(0, analysis.positions->at(position).moves))));
  };
  AnalysisResult result;
  for (int i = 0; i < std::ssize(*analysis.positions); ++i)
    result.scores.push_back(score(options, i));
  int number = 0;
  for (const auto& group : *analysis.groups) {
    for (const auto& [option, values] : group) {
      std::array moved{options, options};
      for (const int i : {0, 1})
        moved.at(i)[analysis.player->options[option].name] = std::stod(values.at(i));
      for (int i = 0; i < std::ssize(result.scores); ++i) {
        const std::array by{score(moved[0], i) - result.scores[i],
                            score(moved[1], i) - result.scores[i]};
        if (std::abs(by[0]) >= analysis.least_change) result.changes.push_back({number, i, by});
      }
      ++number;
    }
  }
  REQUIRE(result.answers(analysis));
  return result;
}

Parameter option_in(const std::string& name, double start, double min, double max) {
  return {.name = name,
          .is_integer = start == std::floor(start),
          .start = start,
          .min = min,
          .max = max};
}

double varied_terms(const OptionMap& option, Random random) {
  const double phase = random.fraction();
  const double count = random.below(7) - 3;
  const double danger = option.at("danger") * random.below(4);
  double score = count * ((phase * option.at("pair_mg")) + ((1 - phase) * option.at("pair_eg")));
  score += option.at("coarse") * 10 * (random.below(3) - 1);
  score += option.at("fine") * (random.below(3) - 1) / 256;
  score += option.at("fraction") * 100 * (random.below(3) - 1);
  score += option.at("at_bound") * (random.below(3) - 1);
  score += danger * danger / 100 * (random.below(3) - 1);
  score += random.below(150) == 0 ? option.at("rare") : 0;
  return score + (option.at("margin") > random.below(400) ? 40 : 0);
}

const std::vector<Parameter>& varied_options() {
  static const std::vector<Parameter> kVaried = {
      option_in("pair_mg", 10, -100, 100), option_in("pair_eg", 20, -100, 100),
      option_in("coarse", 3, 0, 20),       option_in("fine", 10'000, 0, 50'000),
      option_in("fraction", 0.25, 0, 2),   option_in("at_bound", 0, 0, 200),
      option_in("danger", 30, 0, 100),     option_in("rare", 50, -500, 500),
      option_in("margin", 200, 0, 400),    option_in("silent", 5, 0, 1000),
      option_in("switch", 1, 0, 1)};
  return kVaried;
}

// Positions whose results follow `formula` under the values `truth`, at 100 to the logit.
std::shared_ptr<const Samples> labelled_by(const Formula& formula, const OptionMap& truth,
                                           int size) {
  Samples samples;
  for (int i = 0; i < size; ++i) {
    const std::string name = std::to_string(i);
    const double chance = 1 / (1 + std::exp(-formula(truth, Random(derive(0, name))) / 100));
    samples.push_back(
        {.position = {.moves = name}, .label = {.result = chance, .group = derive(1, i)}});
  }
  return std::make_shared<Samples>(std::move(samples));
}

Config external_tune() {
  return config_from(
      "{game: loa, limit: {nodes: 20}, players: [{engine: e}], tune: {games: 2, only: '*'}}",
      "tune");
}

void work_between_games(Optimizer& optimizer, const Formula& formula) {
  while (optimizer.is_waiting() && !optimizer.failure()) {
    if (optimizer.needs_step()) {
      optimizer.adopt(optimizer.step_job()());
    } else {
      optimizer.absorb_analysis(answer_by(formula, optimizer.analyses().front()));
    }
  }
}

TEST_CASE("A small file is fitted until a term that starts far off has settled") {
  const Formula formula = [](const OptionMap& option, Random random) {
    const int fixed = random.below(801) - 400;
    return fixed + (option.at("far") * (random.below(3) - 1));
  };
  ProbedRegression regression(external_tune(),
                              {.parameters = {option_in("far", -400, -1000, 1000)},
                               .positions = labelled_by(formula, {{"far", 110}}, 1500)},
                              std::nullopt);
  work_between_games(regression, formula);
  CHECK_THAT(regression.best()[0], WithinAbs(110, 5));
}

TEST_CASE("When the terms make up all of the score, a score keeps the winning chance that it had") {
  const Formula formula = [](const OptionMap& option, Random random) {
    const int first = random.below(9) - 4;
    return (option.at("first") * first) + (option.at("second") * (first + random.below(3) - 1));
  };
  // Under the start, the best guess of the logit is a 200th of the score.
  ProbedRegression regression(
      external_tune(),
      {.parameters = {option_in("first", 80, -900, 900), option_in("second", 0, -900, 900)},
       .positions = labelled_by(formula, {{"first", -10}, {"second", 50}}, 4000)},
      std::nullopt);
  work_between_games(regression, formula);
  CHECK_THAT(regression.score_scale().value_or(0), WithinAbs(205, 10));
  CHECK_THAT(regression.best()[0], WithinAbs(-20, 4));
  CHECK_THAT(regression.best()[1], WithinAbs(102, 6));
}

TEST_CASE("A small part of the score that is not tuned sets the size of a large part that is") {
  const Formula formula = [](const OptionMap& option, Random random) {
    const int fixed = random.below(201) - 100;
    return fixed + (option.at("knight") * (random.below(3) - 1));
  };
  ProbedRegression regression(external_tune(),
                              {.parameters = {option_in("knight", 600, 0, 2000)},
                               .positions = labelled_by(formula, {{"knight", 200}}, 4000)},
                              std::nullopt);
  work_between_games(regression, formula);
  CHECK_THAT(regression.best()[0], WithinAbs(200, 20));
}

TEST_CASE("A pattern skips settings by their words, and takes a bracket as it is") {
  const auto chosen = [](const std::string& pattern, const Words& names) {
    std::vector<EngineOption> declared;
    for (const std::string& name : names)
      declared.push_back(EngineOption::read("name " + name + " type spin default 1 min 0 max 9")
                             .value_or(EngineOption()));
    const Config config = config_from(
        "{game: loa, players: [{engine: e}], tune: {games: 2, only: '" + pattern + "'}}", "tune");
    Words taken;
    for (const Parameter& parameter : declared_parameters(config, declared))
      taken.push_back(parameter.name);
    return taken;
  };
  const Words terms = {"NumAttackers_mg", "PassedFlag",    "BonusKiller",
                       "PsqtEgTbl_3",     "HashMoveBonus", "ThreatHead"};
  Words all = {"Hash",        "PawnHashKB", "MultiPV",   "multipv", "UCI_Elo",
               "Skill Level", "NUMA Node",  "Max Depth", "OwnBook"};
  all.insert(all.end(), terms.begin(), terms.end());
  CHECK(chosen("*", all) == terms);
  CHECK(chosen("Mobility[0]*", {"Mobility0x", "Mobility[0][1]", "Mobility[1][0]"}) ==
        Words{"Mobility[0][1]"});
}

TEST_CASE("Terms are found and fitted, whether coarse, fine, paired, squared or rare") {
  const OptionMap truth = {{"pair_mg", 25}, {"pair_eg", 5},    {"coarse", 6},
                           {"fine", 6000},  {"fraction", 0.6}, {"at_bound", 30},
                           {"danger", 20},  {"rare", 120},     {"margin", 200}};
  ProbedRegression regression(
      external_tune(),
      {.parameters = varied_options(), .positions = labelled_by(varied_terms, truth, 9000)},
      std::nullopt);
  work_between_games(regression, varied_terms);
  REQUIRE_FALSE(regression.failure());

  // Only `margin` fixes the scale, and faintly, so it is the logits that must be right.
  const double factor = 100 / regression.score_scale().value_or(0);
  CHECK_THAT(factor, WithinAbs(1, 0.25));
  for (std::size_t i = 0; i < varied_options().size(); ++i) {
    const Parameter& option = varied_options()[i];
    const double value = regression.best()[i];
    CAPTURE(option.name);
    if (i < 8) {
      CHECK(regression.methods()[i] == TuneMethod::kRegression);
      CHECK_THAT(value * factor / truth.at(option.name), WithinAbs(1, 0.2));
    } else {
      CHECK_FALSE(regression.methods()[i]);
      CHECK(value == option.start);
    }
  }
}

TEST_CASE("Regression says why it has nothing to fit, unless another method can take over") {
  const bool has_scores = GENERATE(true, false);
  const Formula flat = [&](const OptionMap&, Random) { return has_scores ? 7 : kNoScore; };
  const RegressionProblem problem{
      .parameters = varied_options(), .positions = labelled_by(flat, {}, 50), .games = 40};
  ProbedRegression alone(external_tune(), problem, std::nullopt);
  work_between_games(alone, flat);
  CHECK_THAT(alone.failure().value_or(""),
             says(has_scores ? "none of the options" : "gives no score"));

  ProbedRegression first(external_tune(), problem, 100);
  work_between_games(first, flat);
  CHECK_FALSE(first.is_waiting());
  CHECK(first.horizon() == 0);
}

TEST_CASE("A fit that plays worse is not built upon, and is not the result") {
  const Config config = external_tune();
  const Config built_in = config_from("{game: loa, limit: {nodes: 10}, tune: {games: 2}}", "tune");
  const Formula formula = [](const OptionMap& option, Random random) {
    return option.at("term") * random.below(5);
  };
  ProbedRegression regression(
      config, {.parameters = {option_in("term", 20, -500, 500)}, .games = 400}, std::nullopt);
  std::vector<double> tried;
  for (std::int64_t number = 0; number < 400; ++number) {
    const Trial trial = regression.trial(number);
    PlayedGame game = play_fixture(
        built_in,
        {built_in.players[0], built_in.players[0], {.random_plies = 4, .seed = derive(0, number)}},
        number);
    if (trial.first != trial.second) {
      const Side champion = trial.first->name == "champion" ? kFirst : kSecond;
      game.result = win_for(champion);
      CHECK((champion == kFirst ? trial.first : trial.second)->options[0].value == "20");
      tried.push_back(
          std::stod((champion == kFirst ? trial.second : trial.first)->options[0].value));
    }
    regression.tell(game);
    work_between_games(regression, formula);
  }
  REQUIRE_FALSE(tried.empty());
  CHECK(std::abs(tried.back() - 20) < std::abs(tried.front() - 20));
  CHECK(regression.best()[0] == 20);
}

// Results are drawn by `truth`, at 100 to the logit, and the engine's options are all 0.
LinearModel noisy_model(const Eigen::VectorXd& truth) {
  constexpr int kRows = 4000;
  Random random(1);
  Eigen::MatrixXd terms(kRows, truth.size());
  for (double& term : terms.reshaped()) term = random.below(4) == 0 ? 8 * (random.below(3) - 1) : 0;
  LinearModel model{.terms = terms.sparseView(),
                    .scores = Eigen::VectorXd(kRows),
                    .targets = Eigen::ArrayXd(kRows),
                    .weights = Eigen::ArrayXd::Ones(kRows),
                    .folds = Eigen::ArrayXi(kRows),
                    .min = Eigen::VectorXd::Constant(truth.size(), -100),
                    .max = Eigen::VectorXd::Constant(truth.size(), 100)};
  for (int row = 0; row < kRows; ++row) {
    model.scores[row] = random.below(401) - 200;
    const double chance =
        1 / (1 + std::exp(-(model.scores[row] + terms.row(row).dot(truth)) / 100));
    model.targets[row] = random.fraction() < chance ? 1 : 0;
    model.folds[row] = row % kFolds;
  }
  return model;
}

TEST_CASE(
    "The ridge leaves right values alone on noisy results, and moves wrong ones within bounds") {
  const Eigen::VectorXd zeros = Eigen::VectorXd::Zero(60);
  const ModelFit calm = fit_ridge(noisy_model(zeros), {.options = zeros, .scale = 300});
  CHECK_THAT(calm.scale, WithinAbs(100, 10));
  // Without a ridge, the largest would be about 4.
  CHECK(calm.options.cwiseAbs().maxCoeff() < 0.5);

  const Eigen::VectorXd truth = Eigen::VectorXd::LinSpaced(60, -8, 8);
  LinearModel model = noisy_model(truth);
  model.max[59] = 1;
  const ModelFit moved = fit_ridge(model, {.options = zeros, .scale = 300});
  CHECK((moved.options - truth).norm() < 0.45 * truth.norm());
  CHECK_THAT(moved.options[59], WithinAbs(1, 1e-9));
}

}  // namespace
}  // namespace spar
