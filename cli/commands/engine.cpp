#include <iostream>

#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "engine/protocol/engine_server.h"

namespace spar {
namespace {

void engine(const Arguments& arguments) {
  const GameInfo& info = game_of(arguments);
  const auto game = game_with_rules(arguments, info);

  std::mutex output;
  EngineServer engine_server(*game, weights_of(arguments, info), [&](std::string_view line) {
    const std::scoped_lock lock(output);
    std::cout << line << '\n' << std::flush;
  });
  std::cin.tie(nullptr);
  for (std::string line; std::getline(std::cin, line) && engine_server.handle(line);) {
  }
}

}  // namespace

Command engine_command() {
  return {.name = "engine",
          .summary = "Run the built-in engine over UCI, UGI or UAI, for runners and GUIs",
          .example = "printf 'position startpos moves d1b3\\ngo depth 6\\n' | spar engine loa",
          .options = {kGameOption, kWeightsOption, kRuleOption},
          .run = engine};
}

}  // namespace spar
