#include "cli/runs/try_engines.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "coordinator/runs/tune/declared_parameters.h"
#include "coordinator/runs/tune/tune.h"
#include "coordinator/views/figures.h"
#include "engine/base/names.h"
#include "worker/players/external/external_engine.h"
#include "worker/process/process_group.h"

namespace spar {
namespace {

// Throws InputError, with `where`, unless the engine has the option and it can take the value.
void check_value(const DeclaredOptions& declared, const Player& player, const Location& where,
                 const OptionValue& value) {
  // A file of options may be the result of a tune, which can end between whole numbers.
  const bool may_round = std::ranges::count(player.files, std::filesystem::path(where.source)) > 0;
  located(where, [&] {
    return located({player.name}, [&] {
      const EngineOption& option = declared.at(value.name);
      return option.command(may_round ? option.rounded(value.value) : value.value);
    });
  });
}

void check_parameter(const DeclaredOptions& declared, const Player& player, Parameter& parameter) {
  for (const double bound : {parameter.min, parameter.max})
    check_value(declared, player, parameter.where, {parameter.name, parameter.text(bound)});
  const bool is_spin = declared.at(parameter.name).type == "spin";
  if (is_spin && parameter.has_guessed_type) {
    parameter.is_integer = true;
    parameter.start = std::round(parameter.start);
  }
  if (is_spin && !parameter.is_integer) {
    throw InputError(
        parameter.where,
        fmt::format("{} is a spin option, which takes whole numbers; give it the type int",
                    parameter.name));
  }
  if (!is_spin && parameter.is_integer && parameter.has_guessed_type)
    spdlog::warn("{} is tuned in whole numbers; the type float allows others", parameter.name);
}

void log_chosen_options(const DeclaredOptions& declared, const Config& config) {
  if (const Words skipped = skipped_settings(config, declared.all()); !skipped.empty()) {
    spdlog::info("leaving out these settings, which `only` takes by their full names: {}",
                 printable(fmt::format("{}", fmt::join(skipped, ", "))));
  }
  spdlog::info("chose {}",
               counted(std::ssize(declared_parameters(config, declared.all())), "option"));
}

void check_options(const DeclaredOptions& declared, const Player& player, Config& config) {
  for (const OptionValue& option : player.options)
    check_value(declared, player, player.external->option_places.at(option_key(option.name)),
                option);
  if (auto* tune = std::any_cast<TuneSettings>(&config.settings)) {
    for (Parameter& parameter : tune->parameters) check_parameter(declared, player, parameter);
    if (tune->parameters.empty()) log_chosen_options(declared, config);
  }
}

std::string try_engine(const Player& player, const Program& program, Config& config) {
  const std::atomic<bool> never = false;
  try {
    ExternalEngine engine(program, player.external->protocol, player.external->timeout, never);
    check_options(engine.options(), player, config);
    std::string started = digest_of_started(engine.child().group(), program);
    engine.quit();
    return started;
  } catch (const Fault& fault) {
    if (!fault.evidence().empty()) spdlog::info("the last lines to and from {}:", player.name);
    for (const std::string& line : fault.evidence()) spdlog::info("  {}", line);
    throw InputError(player.external->where,
                     fmt::format("cannot start {}: it {}", player.name, fault.what()));
  }
}

}  // namespace

Stamps try_engines(Config& config, const EngineList& listed, int cores) {
  if (cores > 0 && cores < config.threads()) {
    throw InputError(
        fmt::format("a game needs {} cores for its engines' Threads, and --cores is {}",
                    config.threads(), cores));
  }
  Stamps stamps;
  for (const SharedPlayer& player : config.playing()) {
    if (!player->external) continue;
    const External& external = *player->external;
    if (external.program) {
      const std::string started = try_engine(*player, *external.program, config);
      if (!started.empty()) stamps[fmt::format("what {} starts", player->name)] = started;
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
  for (const auto& [winner, stage] : config.next_stages) {
    Config copy = *stage;
    try_engines(copy, listed, cores);
  }
  return stamps;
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
