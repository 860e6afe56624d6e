// The arguments of commands that work on a game rather than a run.
#pragma once

#include <memory>

#include "cli/arguments/command.h"
#include "engine/rules/game.h"

namespace spar {

Choices game_names();

inline constexpr Option kGameOption{
    .name = "GAME", .help = "a name from `spar games`", .required = true, .choices = game_names};
inline constexpr Option kRuleOption{.name = "--rule",
                                    .value = "KEY=VALUE",
                                    .help = "a rule option from `spar games`; may be repeated",
                                    .repeats = true};

inline constexpr Option kWeightsOption{
    .name = "--weights", .value = "W", .help = "tuned (the default), plain, or a file"};

// All throw InputError.
const GameInfo& game_of(const Arguments& arguments);
// With the usual value of each rule that is not given.
std::unique_ptr<Game> game_with_rules(const Arguments& arguments, const GameInfo& game);
BuiltIn weights_of(const Arguments& arguments, const GameInfo& game);
// Only the options that were given.
RuleValues given_rules(const Arguments& arguments, const GameInfo& game);

}  // namespace spar
