#include "coordinator/runs/tune/methods.h"

#include "coordinator/optimizers/adaptive/adaptive.h"
#include "coordinator/optimizers/pair_optimizer.h"
#include "coordinator/optimizers/probing/probed_regression.h"
#include "coordinator/optimizers/regression/regression.h"
#include "coordinator/optimizers/relay.h"
#include "coordinator/optimizers/spsa.h"
#include "coordinator/runs/tune/tune.h"

namespace spar {
namespace {

// Stands in until a worker has said which options the engine declares.
class OptionListing final : public Optimizer {
 public:
  explicit OptionListing(SharedPlayer player)
      : listing_{.player = std::move(player), .lists_options = true} {}

  [[nodiscard]] std::span<const Analysis> analyses() const override { return {&listing_, 1}; }
  [[nodiscard]] std::int64_t horizon() const override { return 0; }
  [[nodiscard]] Trial trial(std::int64_t /*number*/) const override { return {}; }
  void tell(const PlayedGame& /*game*/) override {}
  [[nodiscard]] std::vector<double> best() const override { return {}; }
  [[nodiscard]] Intervals intervals() const override { return {}; }
  [[nodiscard]] Methods methods() const override { return {}; }
  [[nodiscard]] std::string stage() const override { return "reading the engine's options"; }

 private:
  Analysis listing_;
};

// A guessed range moves with the start.
std::vector<Parameter> restarted(std::vector<Parameter> parameters,
                                 std::span<const double> starts) {
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    Parameter& parameter = parameters[i];
    const bool has_guessed_both = parameter.has_guessed_min && parameter.has_guessed_max;
    const double one_way = parameter.has_guessed_min ? parameter.start - parameter.min
                                                     : parameter.max - parameter.start;
    const double span = has_guessed_both ? std::ceil((parameter.max - parameter.min) / 2) : one_way;
    parameter.start = parameter.rounded(starts[i]);
    if (parameter.has_guessed_min)
      parameter.min = std::max<double>(parameter.start - span, -kMaxWeight);
    if (parameter.has_guessed_max)
      parameter.max = std::min<double>(parameter.start + span, kMaxWeight);
  }
  return parameters;
}

std::unique_ptr<Optimizer> pair_optimizer(const Config& config, std::vector<Parameter> parameters,
                                          std::int64_t pairs) {
  const auto& tune = config.settings_as<TuneSettings>();
  const TuneMethod name = tune.method == TuneMethod::kSpsa ? tune.method : TuneMethod::kAdaptive;
  const auto make = [&](const BlackBoxProblem& problem) -> std::unique_ptr<BlackBoxMethod> {
    if (name == TuneMethod::kSpsa) return std::make_unique<Spsa>(problem);
    return std::make_unique<Adaptive>(problem);
  };
  return std::make_unique<PairOptimizer>(
      config.players[0],
      BlackBoxProblem{.parameters = std::move(parameters),
                      .pairs = pairs,
                      .window = tune.window,
                      .seed = derive(config.seed, name_of(name))},
      name, make);
}

std::unique_ptr<Optimizer> regression(const Config& config) {
  const auto& tune = config.settings_as<TuneSettings>();
  if (!config.players[0]->external)
    return std::make_unique<Regression>(config, tune.regression_problem());
  return std::make_unique<ProbedRegression>(
      config, tune.regression_problem(),
      tune.pairs > 0 ? std::optional(tune.learning_games()) : std::nullopt);
}

// Regression gets near quickly, but only learns to predict results. The games that it leaves go on
// to the values that win, and can tune the search too. An external engine's terms are mostly too
// many for that, so `auto` holds them.
std::unique_ptr<Optimizer> after_regression(const Config& config, const Optimizer& regression,
                                            std::int64_t games_played) {
  const auto& tune = config.settings_as<TuneSettings>();
  if (games_played == tune.learning_games()) return nullptr;
  std::vector<Parameter> parameters = restarted(tune.parameters, regression.best());
  if (config.players[0]->external && tune.method == TuneMethod::kRegressionThenAdaptive) {
    const Methods methods = regression.methods();
    for (std::size_t i = 0; i < parameters.size(); ++i)
      parameters[i].is_held |= methods[i].has_value();
  }
  return pair_optimizer(config, std::move(parameters), (tune.learning_games() - games_played) / 2);
}

}  // namespace

std::unique_ptr<Optimizer> make_optimizer(const Config& config) {
  const auto& tune = config.settings_as<TuneSettings>();
  if (tune.parameters.empty()) return std::make_unique<OptionListing>(config.players[0]);
  if (tune.pairs == 0) return regression(config);
  if (tune.regression_games == 0 && !tune.positions)
    return pair_optimizer(config, tune.parameters, tune.pairs);
  return std::make_unique<Relay>(regression(config), std::bind_front(after_regression, config));
}

}  // namespace spar
