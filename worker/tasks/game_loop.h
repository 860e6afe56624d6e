#pragma once

#include <atomic>
#include <cstdint>

#include "engine/rules/game.h"
#include "spar/v1/batch.pb.h"
#include "worker/players/timers.h"

namespace spar {

class Tablebases;
class EnginePool;

// Plays the fixture at `index` of a batch of `game`, keeping the clocks. With untimed built-in
// players the outcome is a pure function of the batch. Throws Abandoned if `stop` is set before the
// game ends, Problem if it cannot be played or judged, and otherwise if the batch is malformed.
// It counts its moves in `plies`.
v1::PlayedGame play_game(const Game& game, const v1::Batch& batch, int index, EnginePool& engines,
                         const Tablebases* tablebases, Timers timers, const std::atomic<bool>& stop,
                         std::atomic<std::int64_t>& plies);

}  // namespace spar
