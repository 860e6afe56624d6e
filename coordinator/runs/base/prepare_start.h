#pragma once

#include "coordinator/model/config.h"

namespace spar {

// Reads the config's book unless it has that already, and checks that its games are not over before
// the players take over. Throws InputError.
void prepare_start(Config& config);

}  // namespace spar
