// The parts of a batch's player, checked. Both throw std::runtime_error.
#pragma once

#include "engine/rules/game.h"
#include "spar/v1/batch.pb.h"

namespace spar {

Limit read_limit(const v1::Limit& given);
BuiltIn read_built_in(const v1::BuiltIn& message, const Game& game);

}  // namespace spar
