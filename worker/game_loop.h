#pragma once

#include <atomic>
#include <cstdint>

#include "engine/game/game.h"
#include "spar/v1/batch.pb.h"

namespace spar {

class EnginePool;

// Plays the fixture at `index` of a batch of `game`, keeping the clocks. With untimed built-in
// players the outcome is a pure function of the batch. Throws Abandoned if `stop` is set before the
// game ends, Problem if it cannot be played or judged, and otherwise if the batch is malformed.
// It counts its moves in `plies`.
v1::PlayedGame play_game(const Game& game, const v1::Batch& batch, int index, EnginePool& engines,
                         Now now, const std::atomic<bool>& stop, std::atomic<std::int64_t>& plies);

}  // namespace spar
