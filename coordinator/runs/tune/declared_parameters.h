#pragma once

#include <span>
#include <string>
#include <vector>

#include "coordinator/model/config.h"
#include "coordinator/model/parameter.h"

namespace spar {

// The parameters that a tune's `only` and `except` choose among the numeric options that its engine
// declares, with the engine's ranges. Each starts at the player's value, or else the engine's.
// Throws InputError.
std::vector<Parameter> declared_parameters(const Config& config,
                                           std::span<const EngineOption> declared);

// Those that its patterns match, but that are left out as settings such as Hash.
std::vector<std::string> skipped_settings(const Config& config,
                                          std::span<const EngineOption> declared);

}  // namespace spar
