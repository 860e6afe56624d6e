#include "coordinator/runs/tuned_json.h"

#include <nlohmann/json.hpp>

#include "coordinator/config/weights_file.h"

namespace spar {
namespace {

// Exactly as the engine is given it.
Json value_json(const Parameter& parameter, double value) {
  return Json::parse(parameter.text(value));
}

Json finding_json(const Finding& finding) {
  return {{"verdict", Finding::kVerdicts.at(static_cast<std::size_t>(finding.verdict))},
          {"probe_width", finding.width},
          {"elo_cost", finding.cost},
          {"elo_cost95", finding.cost95}};
}

}  // namespace

Json tuned_json(const Config& config, const Optimizer& optimizer) {
  const std::vector<double> values = optimizer.best();
  const Intervals intervals = optimizer.intervals();
  const std::vector<Finding> findings = optimizer.findings();
  // A file of the built-in engine's weights must hold those that were not tuned too.
  const Player& player = *config.players[0];
  Json weights = player.external ? Json::object() : weights_json(player.built_in, *config.game);
  Json start_weights = weights;
  Json listed = Json::array();
  const auto& parameters = std::get<TuneSettings>(config.settings).parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    const Json start = start_weights[parameter.name] = value_json(parameter, parameter.start);
    const Json value = weights[parameter.name] = value_json(parameter, values[i]);
    listed.push_back(
        {{"name", parameter.name}, {"start", start}, {"value", value}, {"value95", intervals[i]}});
    if (!findings.empty()) listed.back().update(finding_json(findings[i]));
  }
  return {{"weights", weights}, {"start_weights", start_weights}, {"parameters", listed}};
}

}  // namespace spar
