#include "cli/quick_match.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/engine_options.h"
#include "cli/game_options.h"
#include "coordinator/config/override.h"
#include "coordinator/config/read_config.h"
#include "coordinator/config/yaml.h"
#include "coordinator/json.h"
#include "engine/external/program.h"
#include "engine/input/names.h"
#include "engine/input/words.h"
#include "engine/registry.h"

namespace spar {
namespace {

void refuse_if_misspelt(const std::string& word, const EngineList& listed) {
  try {
    find_program(word, std::filesystem::current_path());
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}; {}", error.what(), unknown_name("engine", word, names_of(listed))));
  }
}

// A path, or with --engines a listed NAME or NAME@COMMIT.
Json player_of(const std::string& word, const EngineList& listed, const Arguments& arguments) {
  const std::size_t at = word.find('@');
  const std::string engine = word.substr(0, at);
  Json player = {{"name", std::filesystem::path(word).filename().string()}};
  const bool is_bare = word.find('/') == std::string::npos;
  if (std::ranges::count(listed, engine, &ListedEngine::name) > 0 ||
      (is_bare && at != std::string::npos)) {
    player["engine"] = engine;
    if (at != std::string::npos) player["commit"] = word.substr(at + 1);
  } else {
    if (is_bare && !listed.empty()) refuse_if_misspelt(word, listed);
    player["command"] = word;
  }
  if (arguments.has(kProtocolOption.name))
    player["protocol"] = arguments.text(kProtocolOption.name);
  return player;
}

Json limit_of(const Arguments& arguments) {
  if (arguments.has("--tc") && arguments.has("--clock"))
    throw InputError("--tc is another name for --clock; give only one");
  Json limit;
  for (const std::string key : {"nodes", "depth", "movetime", "clock", "tc"}) {
    if (arguments.has("--" + key)) limit[key == "tc" ? "clock" : key] = arguments.text("--" + key);
  }
  if (limit.is_null())
    throw InputError("give a limit: --clock 10+0.1, --nodes N, --depth N or --movetime 50ms");
  return limit;
}

Json match_of(const Arguments& arguments) {
  Json match;
  if (arguments.has("--games")) match["games"] = arguments.text("--games");
  if (arguments.has("--sprt")) {
    const std::string text = arguments.text("--sprt");
    const auto bounds = split(text, ',');
    if (bounds.size() != 2)
      throw InputError({"--sprt"}, fmt::format("{} is not ELO0,ELO1, as in 0,5", quote(text)));
    match["sprt"] = {{"elo0", trim(bounds[0])}, {"elo1", trim(bounds[1])}};
  }
  if (match.is_null()) throw InputError("say when to stop: --sprt 0,5, --games N, or both");
  return match;
}

// JSON is YAML, so the same checks apply as to a file.
Node node_of(const Json& json, std::string_view what) {
  return parse_yaml(json.dump(-1, ' ', false, Json::error_handler_t::replace), "the command line",
                    what);
}

// Beneath any that --set has given the player.
void add_options(const OptionValues& shared, Node& player) {
  if (shared.empty() || player.kind != Node::Kind::kMap) return;
  Json values;
  for (const OptionValue& option : shared) values[option.name] = option.value;
  Node layers = node_of(Json::array({values}), "options");
  if (const Node* own = player.find("options")) {
    const auto more = own->kind == Node::Kind::kList ? own->items() : std::span(own, 1);
    layers.children.insert(layers.children.end(), more.begin(), more.end());
  }
  std::erase_if(player.children, [](const Node& entry) { return entry.key == "options"; });
  player.children.push_back(std::move(layers));
}

}  // namespace

std::vector<Option> quick_match_options() {
  return {
      {.name = "OLD", .help = "the engine that NEW plays against"},
      {.name = "--clock", .value = "CLOCK", .help = "with two engines: as in 10+0.1 or 40/60"},
      {.name = "--tc", .value = "CLOCK", .help = "the same"},
      {.name = "--nodes", .value = "N", .help = "or nodes a move"},
      {.name = "--depth", .value = "N", .help = "or plies"},
      {.name = "--movetime", .value = "TIME", .help = "or time a move, as in 50ms"},
      {.name = "--book", .value = "FILE", .help = "their openings (default: random plies)"},
      {.name = "--sprt", .value = "ELO0,ELO1", .help = "stop at a verdict between these bounds"},
      {.name = "--games", .value = "N", .help = "stop after so many games"},
      {.name = "--game",
       .value = "GAME",
       .help = "what they play (default: chess)",
       .choices = game_names_of_runs},
      kProtocolOption,
      kEngineOptionOption,
  };
}

Config quick_match_config(const Arguments& arguments, const EngineList& listed) {
  Json players = Json::array({player_of(arguments.text("CONFIG"), listed, arguments),
                              player_of(arguments.text("OLD"), listed, arguments)});
  if (players[0]["name"] == players[1]["name"]) {
    players[0]["name"] = "new";
    players[1]["name"] = "old";
  }
  Json json = {{"game", arguments.text("--game", "chess")},
               {"limit", limit_of(arguments)},
               {"players", players},
               {"match", match_of(arguments)}};
  if (arguments.has("--book")) json["start_from"]["book"] = arguments.text("--book");

  Node root = node_of(json, "the match");
  for (const std::string& assignment : arguments.all("--set")) apply_override(root, assignment);
  const OptionValues shared = given_options(arguments);
  for (Node& section : root.children) {
    if (section.key != "players") continue;
    for (Node& player : section.children) add_options(shared, player);
  }
  return read_config(root, MatchSettings::kKind, listed);
}

}  // namespace spar
