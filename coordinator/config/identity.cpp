#include "coordinator/config/identity.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/config/weights_file.h"
#include "coordinator/stats/figures_json.h"
#include "engine/digest.h"
#include "engine/records/book.h"
#include "engine/registry.h"
#include "engine/self_play.h"

namespace spar {
namespace {

// Raise this with any change to the games that a tune asks for. Stored games would no longer be
// those that it takes them for, so the same config must then begin a new run.
constexpr int kTuneRevision = 1;

Json limit_json(const Limit& limit) {
  Json json = Json::object();
  if (limit.nodes > 0) json["nodes"] = limit.nodes;
  if (limit.depth > 0) json["depth"] = limit.depth;
  if (limit.movetime.count() > 0) json["movetime"] = fmt::format("{}s", seconds(limit.movetime));
  if (limit.has_clock()) json["clock"] = clock_text(limit);
  return json;
}

Json external_json(const Player& player) {
  const External& external = *player.external;
  Json json = {{"protocol", name_of(external.protocol)}, {"options", Json::object()}};
  if (external.command.empty()) {
    json["engine"] = external.engine;
  } else if (external.program) {
    json["command"] = external.command;
    for (const std::string& word : external.program->args) json["args"].push_back(printable(word));
  }
  if (!external.commit.empty()) json["commit"] = external.commit;
  if (!external.recipe.empty()) json["recipe"] = external.recipe;
  json["timeout"] = fmt::format("{}s", seconds(external.timeout));
  if (!external.digest.empty()) json["digest"] = external.digest;
  for (const OptionValue& option : player.options)
    json["options"][option_key(option.name)] = option.value;
  if (!external.option_files.empty()) json["option_files"] = external.option_files;
  if (player.limit.timed()) json["time_margin"] = fmt::format("{}s", seconds(external.margin));
  return json;
}

Json player_json(const Player& player, const GameInfo& game) {
  Json json = {{"name", player.name}};
  json.update(player.external ? external_json(player)
                              : Json{{"weights", weights_json(player.built_in, game)}});
  json["limit"] = limit_json(player.limit);
  return json;
}

Json start_json(const StartFrom& start) {
  Json json = {{"random_plies", start.random_plies}};
  if (!start.position.empty()) json["position"] = start.position;
  if (!start.moves.empty()) json["moves"] = start.moves;
  if (start.random_among > 0) json["random_among"] = start.random_among;
  if (start.book) {
    json["book"] =
        fmt::format("{} openings, {}", start.book->size(), digest_of_bytes(start.book->text()));
  }
  return json;
}

Json adjudication_json(const Adjudication& rule) {
  return {{"score", rule.score}, {"moves", rule.moves}, {"after_plies", rule.after_plies}};
}

Json settings_json(const MatchSettings& match, const Config& /*config*/) {
  Json json = {{"games", match.games}, {"format", match.gauntlet ? "gauntlet" : "round_robin"}};
  if (match.sprt) json["sprt"] = sprt_json(*match.sprt);
  return json;
}

Json settings_json(const OpeningsSettings& openings, const Config& /*config*/) {
  return {{"games", openings.games}, {"plies", openings.plies}};
}

// Without what follows from the player and the game.
Json parameter_json(const Parameter& parameter, const Player& player) {
  Json json = {{"name", parameter.name}};
  if (!parameter.knob) json["type"] = parameter.is_integer ? "int" : "float";
  if (!parameter.knob || parameter.start != player.built_in[parameter.knob->index])
    json["start"] = parameter.start;
  if (!parameter.has_guessed_range) json.update({{"min", parameter.min}, {"max", parameter.max}});
  if (parameter.c_end) json["c_end"] = *parameter.c_end;
  if (parameter.r_end) json["r_end"] = *parameter.r_end;
  return json;
}

Json settings_json(const TuneSettings& tune, const Config& config) {
  Json json = {{"games", tune.games},
               {"check_games", tune.check_games},
               {"progress_checks", tune.progress_checks},
               {"progress_games", tune.progress_games},
               {"method", tune.method_name()},
               {"revision", kTuneRevision}};
  if (tune.window > 0) json["window"] = tune.window;
  for (const Parameter& parameter : tune.parameters)
    json["parameters"].push_back(parameter_json(parameter, *config.players[0]));
  return json;
}

// In nlohmann::json keys are sorted, so their order cannot matter.
nlohmann::json identifying_part(const Json& resolved) {
  nlohmann::json part = resolved;
  part.erase("name");
  part.erase("priority");
  part.erase("share");
  if (part.contains("match")) part["match"].erase("games");
  return part;
}

void compare(const nlohmann::json& before, const nlohmann::json& after, const std::string& path,
             std::vector<std::string>& changes) {
  if (before == after) return;
  const auto below = [&](const std::string& key) { return path.empty() ? key : path + "." + key; };
  if (before.is_object() && after.is_object() && !path.ends_with(".weights")) {
    nlohmann::json keys = before;
    keys.update(after);
    for (const auto& [key, unused] : keys.items()) {
      compare(before.value(key, nlohmann::json()), after.value(key, nlohmann::json()), below(key),
              changes);
    }
  } else if (path == "players" && before.size() == after.size()) {
    for (std::size_t i = 0; i < after.size(); ++i) {
      const bool is_renamed = before[i].at("name") != after[i].at("name");
      const std::string player = is_renamed ? std::to_string(i) : after[i].value("name", "");
      compare(before[i], after[i], below(player), changes);
    }
  } else if (before.is_structured() || after.is_structured()) {
    changes.push_back(path);
  } else {
    const auto shown = [](const nlohmann::json& value) {
      return value.is_null() ? std::string("none") : value.dump();
    };
    changes.push_back(fmt::format("{}: {} -> {}", path, shown(before), shown(after)));
  }
}

}  // namespace

Json resolved_json(const Config& config) {
  Json json = {{"game", config.game->name}};
  if (!config.name.empty()) json["name"] = config.name;
  json["priority"] = config.priority;
  json["share"] = config.share;
  if (config.is_timed())
    json["scale_clocks"] = config.speed > 0 ? Json(config.speed) : Json(config.scales_clocks);
  json["rules"] = config.rules;
  json["seed"] = config.seed;
  json["start_from"] = start_json(config.start_from);
  for (const SharedPlayer& player : config.players)
    json["players"].push_back(player_json(*player, *config.game));
  if (config.resign) json["adjudicate"]["resign"] = adjudication_json(*config.resign);
  if (config.draw) json["adjudicate"]["draw"] = adjudication_json(*config.draw);
  json[config.kind()] = std::visit(
      [&](const auto& settings) { return settings_json(settings, config); }, config.settings);
  json["engine_signature"] = signature_text(*config.game);
  return json;
}

std::string identity_of(const Json& resolved) {
  return digest_of_bytes(identifying_part(resolved).dump());
}

std::optional<std::string> why_outdated(const Json& resolved) {
  constexpr std::string_view kAdvice = "go on with the spar that began it, or start it anew";
  const GameInfo& game = find_game_of_run(resolved.at("game").get<std::string>());
  if (const std::string stored = resolved.at("engine_signature"); stored != signature_text(game)) {
    return fmt::format(
        "its games are of the {} engine with the signature {}, and this spar's has {}; {}",
        game.name, stored, signature_text(game), kAdvice);
  }
  if (resolved.contains("tune") && resolved.at("tune").at("revision") != kTuneRevision)
    return fmt::format("this spar's tuner would ask for other games than it has; {}", kAdvice);
  return std::nullopt;
}

std::vector<std::string> changes_between(const Json& before, const Json& after) {
  std::vector<std::string> changes;
  compare(identifying_part(before), identifying_part(after), "", changes);
  return changes;
}

}  // namespace spar
