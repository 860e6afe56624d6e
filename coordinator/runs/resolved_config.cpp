#include "coordinator/runs/resolved_config.h"

#include <fmt/core.h>

#include "coordinator/runs/identity.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/stages.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/digest.h"
#include "engine/records/book.h"
#include "engine/search/luck_judge.h"
#include "engine/search/self_play.h"

namespace spar {
namespace {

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
  if (!external.network.digest.empty()) json["network"] = external.network.digest;
  if (!external.recipe.empty()) json["recipe"] = external.recipe;
  json["timeout"] = fmt::format("{}s", seconds(external.timeout));
  if (!external.digest.empty()) json["digest"] = external.digest;
  // Json's [] would search the thousands of options that come before each.
  auto& options = json["options"].get_ref<Json::object_t&>();
  for (const OptionValue& option : player.options)
    options.emplace_back(option_key(option.name), option.value);
  if (!external.option_files.empty()) json["option_files"] = external.option_files;
  if (player.limit.timed()) json["time_margin"] = fmt::format("{}s", seconds(external.margin));
  return json;
}

Json player_json(const Player& player, const GameInfo& game) {
  Json json = {{"name", player.name}};
  json.update(player.external ? external_json(player)
                              : Json{{"weights", json_of(named_weights(player.built_in, game))}});
  json["limit"] = limit_json(player.limit);
  return json;
}

Json start_json(const StartFrom& start, const GameInfo& game) {
  Json json = {{"random_plies", start.random_plies}};
  if (!start.position.empty()) json["position"] = start.position;
  if (!start.moves.empty()) json["moves"] = start.moves;
  if (start.random_among > 0)
    json.update({{"random_among", start.random_among}, {"guide", guide_text(game)}});
  if (start.starts > 1) json["starts"] = start.starts;
  if (start.genfens) json["genfens"] = start.genfens_words;
  if (start.scores) json["scores"] = {start.scores->low, start.scores->high};
  // If they are left out, a tune adds some once its scores have used up the book.
  if (start.scores && start.random_plies == 0 && start.random_plies_at) json["keeps_plies"] = true;
  if (start.book) {
    json["book"] = fmt::format("{} openings, {}", start.book->size(), start.book_digest);
  }
  return json;
}

Json adjudication_json(const Adjudication& rule) {
  return {{"score", rule.score}, {"moves", rule.moves}, {"after_plies", rule.after_plies}};
}

// Of all that decides their games, whoever wins.
std::string later_stages_digest(const Config& config) {
  Json stages;
  for (const auto& [winner, unused] : config.next_stages) {
    const Json next = resolved_json(next_stage(config, winner, 0));
    stages.push_back(
        {identity_of(next), next.at(config.kind).at("games"), next.at("labels").value("then", "")});
  }
  return digest_of_bytes(stages.dump());
}

// The names by which people know what the config has only in hashes or values, and which of
// the keys that spar may choose were given. `then` stands for its later stages.
Json labels_json(const Config& config) {
  Json labels = {{"given", {{"seed", config.is_seed_given}, {"luck", config.is_luck_given}}}};
  if (const auto& book = config.start_from.book_file)
    labels["book"] = printable(book->path.filename().string());
  if (!config.opening_name_files.empty()) labels["names"] = config.opening_name_files;
  if (!config.next_stages.empty()) labels["then"] = later_stages_digest(config);
  for (const SharedPlayer& player : config.players) {
    Json& own = labels["players"].emplace_back(Json::object());
    if (!player->external) {
      own["weights"] = printable(player->source);
      continue;
    }
    const External& external = *player->external;
    if (!external.ref.empty()) own["ref"] = external.ref;
    if (!external.network.name.empty()) own["network"] = printable(external.network.name);
    own["options"] = names_of(player->options);
  }
  return labels;
}

Json scale_clocks_json(const Config& config) {
  if (config.is_speed_of_bench) return {{"nps", config.speed}};
  return config.speed > 0 ? Json(config.speed) : Json(config.scales_clocks);
}

std::string tuned_digest(const GameInfo& game) {
  return digest_of_bytes(Json(game.tuned_engine().weights).dump());
}

}  // namespace

Json resolved_json(const Config& config) {
  Json json = {{"game", config.game->name}};
  if (!config.name.empty()) json["name"] = config.name;
  json["priority"] = config.priority;
  json["share"] = config.share;
  if (config.is_timed()) json["scale_clocks"] = scale_clocks_json(config);
  json["rules"] = config.rules;
  if (config.game->rules_revision > 1) json["rules_revision"] = config.game->rules_revision;
  json["seed"] = config.seed;
  json["start_from"] = start_json(config.start_from, *config.game);
  for (const SharedPlayer& player : config.players)
    json["players"].push_back(player_json(*player, *config.game));
  if (config.resign) json["adjudicate"]["resign"] = adjudication_json(*config.resign);
  if (config.draw) json["adjudicate"]["draw"] = adjudication_json(*config.draw);
  if (config.tablebases > 0) json["adjudicate"]["tablebases"] = config.tablebases;
  const RunKind& kind = find_run_kind(config.kind);
  json[kind.name] = kind.settings_json(config);
  if (kind.revision > 0) json[kind.name]["revision"] = kind.revision;
  if (config.judge_nodes > 0)
    json["judge"] = {{"nodes", config.judge_nodes}, {"version", judge_text(*config.game)}};
  if (config.stage > 1) json.update({{"stage", config.stage}, {"after", config.after}});
  json["engine_signature"] = signature_text(*config.game);
  json["labels"] = labels_json(config);
  return json;
}

std::string guide_text(const GameInfo& game) {
  return fmt::format("revision {}, weights {}", Guide::kRevision, tuned_digest(game));
}

std::string judge_text(const GameInfo& game) {
  return fmt::format("revision {}, weights {}", LuckJudge::kRevision, tuned_digest(game));
}

void keep_commits(const Json& resolved, Config& config) {
  Commits commits;
  for (std::size_t i = 0; i < config.players.size(); ++i) {
    if (const auto& external = config.players[i]->external; external && external->is_built())
      commits[external->written()] = resolved.at("players").at(i).at("commit");
  }
  const std::uint64_t seed = config.seed;
  config = pin_commits(std::move(config), commits);
  config.seed = seed;
}

void keep_choices(const Json& resolved, Config& config) {
  if (!config.is_seed_given) config.seed = resolved.value("seed", config.seed);
  if (!config.is_luck_given)
    config.judge_nodes = resolved.value(Json::json_pointer("/judge/nodes"), 0);
}

StoredConfig read_stored_config(std::string_view resolved, std::string_view kind) {
  const Json json = Json::parse(resolved);
  StoredConfig config{
      .priority = json.at("priority"), .share = json.at("share"), .rules = json.at("rules")};
  if (const Json& games = json.at(kind).at("games"); !games.is_null()) config.games = games;
  if (const Json positions = json.at(kind).value("positions", Json()); positions.is_number())
    config.positions = positions;
  for (const Json& player : json.at("players"))
    config.players.push_back({player.at("name"), player.at("limit").value("clock", "")});
  return config;
}

}  // namespace spar
