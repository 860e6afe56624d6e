#include "cli/arguments/quick_match.h"

#include <fmt/core.h>

#include "cli/arguments/engine_options.h"
#include "coordinator/config/engines_file.h"
#include "coordinator/config/quick_players.h"
#include "coordinator/config/yaml.h"
#include "coordinator/store/store_files.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"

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

// A path, or a listed NAME or NAME@REF.
Json player_of(const std::string& word, const EngineList* listed, const Arguments& arguments) {
  const std::size_t at = word.find('@');
  const std::string engine = word.substr(0, at);
  Json player;
  if (is_engine_name(engine) && (at != std::string::npos || listed == nullptr ||
                                 std::ranges::count(*listed, engine, &ListedEngine::name) > 0)) {
    player = listed_player(word);
  } else {
    if (word.find('/') == std::string::npos && listed != nullptr && !listed->empty())
      refuse_if_misspelt(word, *listed);
    player = {{"name", std::filesystem::path(word).filename().string()}, {"command", word}};
  }
  if (arguments.has(kProtocolOption.name))
    player["protocol"] = arguments.text(kProtocolOption.name);
  return player;
}

Json players_of(const Arguments& arguments, const EngineList* listed) {
  Words words = arguments.all("PLAYER");
  words.insert(words.begin(), arguments.text("CONFIG"));
  Json players;
  for (const std::string& word : words) players.push_back(player_of(word, listed, arguments));
  name_apart(players, words);
  return players;
}

Json limit_of(const Arguments& arguments) {
  if (arguments.has("--tc") && arguments.has("--clock"))
    throw InputError("--tc is another name for --clock; give only one");
  Json limit;
  for (const std::string key : {"nodes", "depth", "movetime", "clock", "tc"}) {
    if (arguments.has("--" + key)) limit[key == "tc" ? "clock" : key] = arguments.text("--" + key);
  }
  if (limit.is_null() && !arguments.has("--preset")) {
    throw InputError(
        "give a limit: --clock 10+0.1, --nodes N, --depth N or --movetime 50ms; or a --preset");
  }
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
  if (match.is_null() && !arguments.has("--preset"))
    throw InputError("say when to stop: --sprt 0,5, --games N, or both");
  if (arguments.all("PLAYER").size() > 1) match["format"] = "takes";
  return match;
}

// JSON is YAML, so the same checks apply as to a file.
InputFile quick_config(const Arguments& arguments, const EngineList* listed) {
  Json json = {{"limit", limit_of(arguments)},
               {"players", players_of(arguments, listed)},
               {"match", match_of(arguments)}};
  if (json["limit"].is_null()) json.erase("limit");
  if (!arguments.has("--preset")) json["game"] = "chess";
  for (const std::string key : {"preset", "game", "network"}) {
    if (arguments.has("--" + key)) json[key] = arguments.text("--" + key);
  }
  if (arguments.has("--book")) json["start_from"]["book"] = arguments.text("--book");
  for (const OptionValue& option : given_options(arguments))
    json["options"][option.name] = option.value;
  return {kCommandLine, std::make_shared<std::string>(json_text(json))};
}

}  // namespace

std::vector<Option> quick_match_options() {
  return {
      {.name = "PLAYER",
       .value = "...",
       .help = "the engine that NEW plays against; before it, any other takes of NEW",
       .repeats = true},
      {.name = "--preset", .value = "FILE", .help = "with PLAYER: a config without players"},
      {.name = "--clock", .value = "CLOCK", .help = "time control, as in 10+0.1 or 40/60"},
      {.name = "--tc", .value = "CLOCK", .help = "alias of --clock"},
      {.name = "--nodes", .value = "N", .help = "node limit per move"},
      {.name = "--depth", .value = "N", .help = "depth limit in plies"},
      {.name = "--movetime", .value = "TIME", .help = "time per move, as in 50ms"},
      {.name = "--book", .value = "FILE", .help = "opening book (default: random plies)"},
      {.name = "--sprt", .value = "ELO0,ELO1", .help = "stop at a verdict between these bounds"},
      {.name = "--games", .value = "N", .help = "stop after this many games"},
      {.name = "--game",
       .value = "GAME",
       .help = "what they play (default: chess)",
       .choices = game_names_of_runs},
      {.name = "--network", .value = "FILE", .help = "a network for the builds of all commits"},
      kProtocolOption,
      kEngineOptionOption,
  };
}

InputFile match_config_file(const Arguments& arguments, const EngineList* listed) {
  if (arguments.has("PLAYER")) return quick_config(arguments, listed);
  for (const Option& option : quick_match_options()) {
    if (arguments.has(option.name))
      throw InputError(fmt::format(
          "{} is for a match of two engines, NEW OLD; change a config with --set", option.name));
  }
  const std::string config = arguments.text("CONFIG");
  if (has_magic_bytes(config, "\177ELF"))
    throw InputError({config}, "this is a program, not a config; name two engines, NEW OLD");
  return config;
}

}  // namespace spar
