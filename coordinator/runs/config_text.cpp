#include "coordinator/runs/config_text.h"

#include <nlohmann/json.hpp>

#include "coordinator/config/yaml.h"
#include "coordinator/runs/registry.h"
#include "coordinator/views/json_fields.h"
#include "engine/games/registry.h"

namespace spar {
namespace {

void copy_keys(const Json& from, Json& to, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (from.contains(key) && !from.at(key).is_null()) to[key] = from.at(key);
  }
}

// As changes to whichever of the game's own weights are nearer.
Json weights_as_written(const Json& stored, const GameInfo& game) {
  const BuiltIn blank = game.blank_engine();
  const auto changes_to = [&](const char* name, const BuiltIn& base) {
    Json changes = {{"base", name}};
    for (const Tunable& tunable : game.tunables()) {
      const int value = stored.value(std::string(tunable.name), blank[tunable.index]);
      if (value != base[tunable.index]) changes[tunable.name] = value;
    }
    return changes;
  };
  const Json nearer = std::ranges::min(changes_to("tuned", game.tuned_engine()),
                                       changes_to("plain", game.plain_engine()), {}, &Json::size);
  return nearer.size() == 1 ? nearer.at("base") : nearer;
}

Json player_as_written(const Json& stored, const Json& labels, const GameInfo& game) {
  Json player;
  copy_keys(stored, player,
            {"name", "command", "engine", "commit", "protocol", "limit", "time_margin", "timeout"});
  if (stored.contains("weights")) {
    player["weights"] = weights_as_written(stored.at("weights"), game);
    return player;
  }
  if (labels.contains("ref")) player["commit"] = labels.at("ref");
  copy_keys(labels, player, {"network"});
  const Json names = labels.value("options", Json::array());
  for (std::size_t i = 0; const auto& [key, value] : stored.at("options").items())
    player["options"][i < names.size() ? names[i++].get<std::string>() : key] = value;
  return player;
}

Json start_as_written(const Json& stored, const Json& labels) {
  Json start;
  if (stored.contains("book")) start["book"] = labels.value("book", "the book's file");
  copy_keys(stored, start, {"position", "moves", "random_among", "scores"});
  if (!stored.contains("genfens")) {
    copy_keys(stored, start, {"random_plies"});
  } else {
    const auto words = stored.at("genfens").get<std::string>();
    start["genfens"] = words.empty() ? Json(true) : Json(words);
  }
  return start;
}

Json section_as_written(const Json& stored) {
  Json section;
  copy_keys(
      stored, section,
      {"games", "positions", "format", "sprt", "plies", "grow", "check_games", "progress_checks",
       "progress_games", "method", "window", "only", "except", "parameters"});
  if (section.value("method", "") == "regression+adaptive") section["method"] = "auto";
  // Regression has a window only if one was given.
  if (section.value("method", "") == "auto" && !stored.contains("regression_window"))
    section.erase("window");
  if (stored.contains("regression_window")) section["window"] = stored.at("regression_window");
  if (section.value("progress_checks", 0) == 0) section.erase("progress_games");
  if (section.value("positions", Json()).is_string()) section["positions"] = "the positions' file";
  if (section.contains("parameters")) {
    for (Json& parameter : section.at("parameters")) {
      if (parameter.erase("held") > 0) parameter["c_end"] = 0;
    }
  }
  return section;
}

}  // namespace

std::string config_text(const Json& resolved) {
  const GameInfo& game = find_game_of_run(resolved.at("game").get<std::string>());
  const Json labels = resolved.value("labels", Json::object());
  const Json given = labels.value("given", Json{{"seed", true}, {"luck", false}});
  Json config;
  copy_keys(resolved, config, {"game", "name", "scale_clocks", "adjudicate"});
  if (resolved.at("priority") != 0) config["priority"] = resolved.at("priority");
  if (resolved.at("share") != 1) config["share"] = resolved.at("share");
  if (given.at("seed")) config["seed"] = resolved.at("seed");
  for (const auto& [option, usual] : game.usual_rules()) {
    if (const std::string value = resolved.at("rules").value(option, usual); value != usual)
      config["rules"][option] = value;
  }
  config["start_from"] = start_as_written(resolved.at("start_from"), labels);
  for (std::size_t i = 0; const Json& player : resolved.at("players")) {
    const Json own = labels.contains("players") ? labels.at("players").at(i++) : Json::object();
    config["players"].push_back(player_as_written(player, own, game));
  }
  for (const std::string_view kind : run_kind_names()) {
    if (resolved.contains(kind)) config[kind] = section_as_written(resolved.at(kind));
  }
  if (labels.contains("then")) config["match"]["then"] = "the next stage's preset";
  if (labels.contains("names")) config["openings"]["names"] = labels.at("names");
  if (given.at("luck")) config["match"]["luck"] = resolved.contains("judge");
  return yaml_of_json(json_text(config));
}

}  // namespace spar
