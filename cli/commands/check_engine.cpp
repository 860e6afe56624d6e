#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/arguments/engine_options.h"
#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "coordinator/config/sections.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json.h"
#include "engine/base/names.h"
#include "engine/games/registry.h"
#include "worker/players/external/compliance.h"

namespace spar {
namespace {

constexpr std::array<std::string_view, 3> kVerdicts = {"ok", "warning", "failed"};

EngineUnderTest engine_under_test(const Arguments& arguments, const Game& game) {
  const std::filesystem::path here = std::filesystem::current_path();
  const Node timeout{.kind = Node::Kind::kScalar,
                     .key = "timeout",
                     .scalar = arguments.text("--timeout", "10s"),
                     .where = {"--timeout"}};
  const auto protocol = static_cast<Protocol>(find_name(
      "protocol", arguments.text(kProtocolOption.name, game.info().protocol), kProtocolNames));
  check_protocol(game.info(), protocol);
  OptionValues options = given_options(arguments);
  if (const std::string variant(game.info().variant_option); !variant.empty())
    options.push_back({.name = variant, .value = "true"});
  return {.game = &game,
          .program = {.file = find_program(arguments.text("COMMAND"), here),
                      .args = arguments.all("ARGS"),
                      .folder = here},
          .protocol = protocol,
          .options = options,
          .timeout = read_duration(timeout, std::chrono::milliseconds(1))};
}

void check(const Arguments& arguments) {
  const auto game = game_with_rules(arguments, find_game_of_run(arguments.text("--game", "chess")));
  const bool as_json = arguments.has(kJsonOption.name);
  Json checks = Json::array();
  std::array<std::int64_t, kVerdicts.size()> counts{};
  check_engine(engine_under_test(arguments, *game), [&](const CheckResult& result) {
    const auto verdict = static_cast<std::size_t>(result.verdict);
    ++counts.at(verdict);
    checks.push_back({{"check", result.check},
                      {"verdict", kVerdicts.at(verdict)},
                      {"message", result.message},
                      {"evidence", result.evidence}});
    if (as_json) return;
    fmt::print("{:<8} {}{}{}\n", kVerdicts.at(verdict), result.check,
               result.message.empty() ? "" : ": ", result.message);
    for (const std::string& line :
         std::span(result.evidence).last(std::min<std::size_t>(result.evidence.size(), 8)))
      fmt::print("           {}\n", line);
    static_cast<void>(std::fflush(stdout));
  });

  if (as_json)
    fmt::print("{}\n",
               Json{{"checks", checks}, {"warnings", counts[1]}, {"failures", counts[2]}}.dump());
  if (counts[2] > 0)
    throw std::runtime_error(fmt::format("the engine failed {}", counted(counts[2], "check")));
  if (!as_json)
    fmt::print("The engine can play in spar, with {}.\n", counted(counts[1], "warning"));
}

}  // namespace

Command check_engine_command() {
  return {
      .name = "check-engine",
      .summary = "Test an engine's UCI, UGI or UAI compliance",
      .example =
          "spar check-engine ./engine\n  spar check-engine --game loa -- python3 engine.py --fast",
      .options = {{.name = "COMMAND", .help = "the engine", .required = true},
                  {.name = "ARGS",
                   .value = "...",
                   .help = "its arguments; put -- before COMMAND if any is a flag",
                   .repeats = true},
                  {.name = "--game",
                   .value = "GAME",
                   .help = "what it plays, or external (default: chess)",
                   .choices = game_names_of_runs},
                  kRuleOption,
                  kProtocolOption,
                  kEngineOptionOption,
                  {.name = "--timeout",
                   .value = "TIME",
                   .help = "how long to wait for an answer (default: 10s)"},
                  kJsonOption},
      .run = check};
}

}  // namespace spar
