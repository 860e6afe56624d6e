#include "cli/try_engines.h"

#include <algorithm>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "engine/input/names.h"
#include "worker/external/external_engine.h"

namespace spar {
namespace {

void check_options(const ExternalEngine& engine, const Player& player, const Config& config) {
  const auto check = [&](const Location& where, const std::string& name, const std::string& value) {
    located(where, [&] {
      return located({player.name},
                     [&] { return find_option(engine.options(), name).command(value); });
    });
  };
  for (const OptionValue& option : player.options)
    check(player.external->option_places.at(option_key(option.name)), option.name, option.value);

  const auto* tune = std::get_if<TuneSettings>(&config.settings);
  if (tune == nullptr) return;
  for (const Parameter& parameter : tune->parameters) {
    for (const double bound : {parameter.min, parameter.max})
      check(parameter.where, parameter.name, parameter.text(bound));
    const bool is_spin = find_option(engine.options(), parameter.name).type == "spin";
    if (is_spin && !parameter.is_integer) {
      throw InputError(
          parameter.where,
          fmt::format("{} is a spin option, which takes whole numbers; give it the type int",
                      parameter.name));
    }
    if (!is_spin && parameter.is_integer && parameter.has_guessed_type)
      spdlog::warn("{} is tuned in whole numbers; the type float allows others", parameter.name);
  }
}

void try_engine(const Player& player, const Program& program, const Config& config) {
  const std::atomic<bool> never = false;
  try {
    ExternalEngine engine(program, player.external->protocol, player.external->timeout, never);
    check_options(engine, player, config);
    engine.quit();
  } catch (const Fault& fault) {
    if (!fault.evidence().empty()) spdlog::info("the last lines to and from {}:", player.name);
    for (const std::string& line : fault.evidence()) spdlog::info("  {}", line);
    throw InputError(player.external->where,
                     fmt::format("cannot start {}: it {}", player.name, fault.what()));
  }
}

}  // namespace

void try_engines(const Config& config, const EngineList& listed, int cores) {
  if (cores > 0 && cores < config.threads()) {
    throw InputError(
        fmt::format("a game needs {} cores for its engines' Threads, and --cores is {}",
                    config.threads(), cores));
  }
  for (const SharedPlayer& player : config.playing()) {
    if (!player->external) continue;
    const External& external = *player->external;
    if (external.program) {
      try_engine(*player, *external.program, config);
    } else if (cores > 0 && listed.empty()) {
      throw InputError(
          external.where,
          fmt::format(
              "to play {} here, list it in an --engines file; --cores 0 leaves it to workers",
              external.engine));
    } else if (cores > 0) {
      located(external.where,
              [&] { return find_name("engine", external.engine, names_of(listed)); });
    }
  }
}

EngineList with_commands(EngineList listed, const Config& config) {
  for (const SharedPlayer& player : config.playing()) {
    const External* external = player->external.get();
    if (external != nullptr && !external->command.empty() && external->program)
      listed.push_back({.name = external->engine, .program = *external->program});
  }
  return listed;
}

}  // namespace spar
