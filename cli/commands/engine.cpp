#include <iostream>
#include <mutex>

#include "cli/game_options.h"
#include "engine/protocol/responder.h"

namespace spar {
namespace {

void engine(const Arguments& arguments) {
  const GameInfo& info = game_of(arguments);
  const auto game = game_with_rules(arguments, info);

  std::mutex output;
  Responder responder(*game, weights_of(arguments, info), [&](std::string_view line) {
    const std::scoped_lock lock(output);
    std::cout << line << '\n' << std::flush;
  });
  std::cin.tie(nullptr);
  for (std::string line; std::getline(std::cin, line) && responder.hear(line);) {
  }
}

}  // namespace

Command engine_command() {
  return {.name = "engine",
          .summary = "Be an engine that speaks UGI and UCI, for other runners and boards",
          .example = "printf 'position startpos moves d1b3\\ngo depth 6\\n' | spar engine loa",
          .options = {kGameOption, kWeightsOption, kRuleOption},
          .run = engine};
}

}  // namespace spar
