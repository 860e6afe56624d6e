#include "coordinator/runs/tune/tune.h"
#include "coordinator/views/json_fields.h"
namespace spar {
namespace {

// Without what follows from the player and the game.
Json parameter_json(const Parameter& parameter, const Player& player) {
  Json json = {{"name", parameter.name}};
  if (!parameter.tunable) json["type"] = parameter.is_integer ? "int" : "float";
  if (!parameter.tunable || parameter.start != player.built_in[parameter.tunable->index])
    json["start"] = parameter.start;
  if (!parameter.has_guessed_min) json["min"] = parameter.min;
  if (!parameter.has_guessed_max) json["max"] = parameter.max;
  if (parameter.is_held) json["held"] = true;
  if (parameter.c_end) json["c_end"] = *parameter.c_end;
  if (parameter.r_end) json["r_end"] = *parameter.r_end;
  return json;
}

}  // namespace

Json tune_settings_json(const Config& config) {
  const auto& tune = config.settings_as<TuneSettings>();
  Json json = {{"games", tune.games},
               {"check_games", tune.check_games},
               {"progress_checks", tune.progress_checks},
               {"progress_games", tune.progress_games},
               {"method", name_of(tune.method)}};
  if (tune.window > 0) json["window"] = tune.window;
  if (tune.regression_window > 0) json["regression_window"] = tune.regression_window;
  if (tune.positions)
    json["positions"] =
        fmt::format("{} positions, {}", tune.positions->size(), tune.positions_digest);
  for (const auto& [key, node] :
       {std::pair("only", tune.filter.only), {"except", tune.filter.except}}) {
    if (!node || !tune.parameters.empty()) continue;
    json[key] = Json::array();
    for (const Node& pattern : patterns_of(*node)) json[key].push_back(option_key(pattern.text()));
  }
  for (const Parameter& parameter : tune.parameters)
    json["parameters"].push_back(parameter_json(parameter, *config.players[0]));
  return json;
}

static constexpr auto json_names(TuneMethod /*method*/) { return kTuneMethods; }

static constexpr std::array<std::string_view, 5> json_names(Finding::Verdict /*verdict*/) {
  return {"determined", "at_bound", "rough", "no_effect", "unknown"};
}

static constexpr std::array<std::string_view, 3> json_names(ClosingMatch::Verdict /*verdict*/) {
  return {"weaker", "undecided", "stronger"};
}

static void map_fields(Finding& finding, JsonFields& field) {
  field("verdict", finding.verdict);
  field("probe_width", finding.width);
  field("elo_cost", finding.cost);
  field("elo_cost95", finding.cost95);
}

void map_fields(TunedParameter& parameter, JsonFields& field) {
  field("name", parameter.name);
  field.number("start", parameter.start);
  field.number("value", parameter.value);
  field("value95", parameter.value95);
  field("method", parameter.method);
  field.flatten("verdict", parameter.finding);
}

static void map_fields(ProgressCheck& check, JsonFields& field) {
  field("learnt_games", check.learnt_games);
  field("games", check.games);
  map_fields(check.strength, field);
}

static void map_fields(ClosingMatch& match, JsonFields& field) {
  map_fields(static_cast<PairingResult&>(match), field);
  field("verdict", match.verdict);
}

void map_fields(TuneResults& results, JsonFields& field) {
  field("method", results.method);
  field("learnt_games", results.learnt_games);
  field.if_present("probed", results.probed);
  field.if_present("score_scale", results.score_scale);
  field.if_present("obeys_searchmoves", results.obeys_searchmoves);
  field("weights", results.weights);
  field("start_weights", results.start_weights);
  field("parameters", results.parameters);
  field("progress_checks", results.progress_checks);
  field("check", results.check);
}

}  // namespace spar
