// The arguments that concern external engines.
#pragma once

#include <filesystem>

#include "cli/command.h"
#include "engine/external/listed_engine.h"
#include "engine/protocol/engine_option.h"
#include "engine/protocol/protocol.h"

namespace spar {

inline constexpr Option kEnginesOption{
    .name = "--engines",
    .value = "FILE",
    .help = "lists the programs and repositories that may be started here"};
inline constexpr Option kProtocolOption{
    .name = "--protocol",
    .value = "NAME",
    .help = "uci or ugi (default: uci for chess, otherwise ugi)",
    .choices = choices_of<kProtocolNames>};
inline constexpr Option kEngineOptionOption{.name = "--option",
                                            .value = "NAME=VALUE",
                                            .help = "an engine option to set; may be repeated",
                                            .repeats = true};

// Both throw InputError.
EngineList listed_engines(const Arguments& arguments);
OptionValues given_options(const Arguments& arguments);

// Where engines are built: spar/engines in the user's cache.
std::filesystem::path build_cache();

}  // namespace spar
