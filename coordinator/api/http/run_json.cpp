#include "coordinator/api/http/run_json.h"

#include "coordinator/api/http/board_json.h"
#include "coordinator/api/http/pairings_json.h"
#include "coordinator/exports/exports.h"
#include "coordinator/exports/weights.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/runs/tune/tune.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/setup_text.h"
#include "engine/games/registry.h"

namespace spar {
namespace {

// Evenly spaced points of it.
Json thinned_history(const Json& history) {
  constexpr std::size_t kMostBytes = 30'000;
  const std::size_t stride = 1 + (json_text(history).size() / kMostBytes);
  Json points = Json::array();
  for (std::size_t i = stride - 1; i < history.size(); i += stride) points.push_back(history[i]);
  return points;
}

Json players_in_words(const Setup& setup) {
  Json players = Json::array();
  for (const PlayerSetup& player : setup.players) {
    players.push_back({{"name", player.name},
                       {"program", program_text(player)},
                       {"ref", json_of(player.ref)},
                       {"subject", json_of(player.subject)},
                       {"limit", player.limit},
                       {"options", options_text(player)}});
  }
  return players;
}

Json stages_json(const StoredRun& run, bool has_writer) {
  Json stages = Json::array();
  const std::vector<RunRow> rows = run.stages();
  if (rows.size() == 1) return stages;
  for (const RunRow& row : rows) {
    const StoredRun stage(run.store(), row);
    const auto* match = stage.summary().results_as<MatchResults>();
    stages.emplace_back(json_of(run_entry(run.store(), row, has_writer)))["matches"] =
        json_of(match != nullptr ? match->pairings : std::vector<MatchPairing>());
  }
  return stages;
}

}  // namespace

Json run_json(const StoredRun& run, bool has_writer) {
  Json json = json_of(run.status(has_writer));
  json["config"] = Json::parse(run.row().config);
  json["history"] = run.history();
  const auto* tune = run.summary().results_as<TuneResults>();
  json["square_tables"] = square_tables_json(tune != nullptr ? tune->weights : NamedValues(),
                                             find_game_of_run(run.row().game).presentation);
  return json;
}

Json brief_json(const StoredRun& run, bool has_writer) {
  constexpr std::ptrdiff_t kProblemsWithEvidence = 3;
  constexpr std::size_t kMostPairings = 66;  // Twelve players, all against all.
  RunStatus status = run.status(has_writer);
  for (std::ptrdiff_t i = 0; i < std::ssize(status.problems) - kProblemsWithEvidence; ++i)
    status.problems[i].evidence.clear();
  const Setup setup = std::exchange(status.setup, std::nullopt).value_or(Setup());
  const auto* tune = run.summary().results_as<TuneResults>();
  if (auto* match = std::any_cast<MatchResults>(&status.results);
      match != nullptr && match->pairings.size() > kMostPairings && !match->pairings[0].sprt)
    match->pairings.clear();

  Json json = json_of(std::move(status));
  for (const char* key : {"weights", "start_weights", "parameters"}) json.erase(key);
  if (tune != nullptr) json["parameter_count"] = tune->parameters.size();
  if (const auto* match = run.summary().results_as<MatchResults>())
    json.update(pairings_in_sum(*match));
  json["players"] = players_in_words(setup);
  json["conditions"] = condition_rows(setup);
  json["history"] = tune != nullptr ? Json::array() : thinned_history(run.history());
  json["stages"] = run.row().kind == "match" ? stages_json(run, has_writer) : Json::array();
  return json;
}

Json config_json(const StoredRun& run) {
  Json json = {{"resolved", Json::parse(run.row().config)}, {"again", nullptr}};
  if (run.row().is_kept()) return json;
  const auto [text, overrides, files] = run.source();
  json["again"] = {
      {"config", text},
      {"set", overrides},
      {"files", files},
      {"from_first_stage", run.row().is_submitted && json.at("resolved").contains("stage")}};
  return json;
}

Json commit_message_json(const StoredRun& run) {
  std::string text;
  export_summary(run, [&](std::string_view piece) { text += piece; });
  return {{"text", text}};
}

Json weight_files_json(const StoredRun& run) {
  return {{"yaml", weights_file_text(run.summary())}, {"csv", value_lines_text(run.summary())}};
}

}  // namespace spar
