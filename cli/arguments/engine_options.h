// The arguments that concern external engines.
#pragma once

#include <string>

#include "cli/arguments/command.h"
#include "engine/base/listed_engine.h"
#include "engine/protocol/engine_option.h"
#include "engine/protocol/protocol.h"
#include "worker/builds/cache.h"

namespace spar {

inline constexpr Option kEnginesOption{.name = "--engines",
                                       .value = "FILE",
                                       .help = "the engines that this machine may build and run"};
inline constexpr Option kCacheSizeOption{
    .name = "--cache-size",
    .value = "GB",
    .help = "for built engines and fetched files (default: 10)"};
inline constexpr Option kProtocolOption{
    .name = "--protocol",
    .value = "NAME",
    .help = "uci, ugi or uai (default: uci for chess, uai for ataxx, else ugi)",
    .choices = choices_of<kProtocolNames>};
inline constexpr Option kEngineOptionOption{.name = "--option",
                                            .value = "NAME=VALUE",
                                            .help = "an engine option to set; may be repeated",
                                            .repeats = true};

// Both throw InputError.
EngineList listed_engines(const Arguments& arguments);
OptionValues given_options(const Arguments& arguments);

// Where engines are built: spar/engines in the user's cache. Throws InputError.
Cache build_cache(const Arguments& arguments);

// The commit that a branch or tag of a listed repository is at. Throws InputError.
std::string commit_of(const ListedEngine& engine, const std::string& ref);

}  // namespace spar
