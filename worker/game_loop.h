#pragma once

#include <atomic>
#include <optional>

#include "engine/game/game.h"
#include "engine/search/limit.h"
#include "spar/v1/batch.pb.h"

namespace spar {

// Plays the fixture at `index` of a batch of `game`, keeping the clocks. With untimed players the
// outcome is a pure function of the batch. Nothing if `stop` is set before the game ends.
// Throws if the batch is malformed.
std::optional<v1::PlayedGame> play_game(const Game& game, const v1::Batch& batch, int index,
                                        Now now, const std::atomic<bool>& stop);

}  // namespace spar
