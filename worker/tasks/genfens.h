#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/rules/game.h"
#include "spar/v1/batch.pb.h"

namespace spar {

class EnginePool;

// The unfinished positions that an external player prints when it is run with OpenBench's
// `genfens` command. Throws Problem if there are none, or if one is no position of the game.
std::vector<std::string> generate_openings(const Game& game, const v1::Player& player,
                                           const v1::Analysis::Genfens& request,
                                           EnginePool& engines, std::atomic<std::int64_t>& lines);

}  // namespace spar
