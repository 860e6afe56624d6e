#pragma once

#include <functional>
#include <memory>

#include "engine/game/game.h"
#include "engine/game/opening.h"
#include "engine/records/record.h"

namespace spar {

// The rules that a record was played under: the game's usual ones, then the record's own, then
// `overrides`. Throws InputError.
RuleValues rules_of(const Record& record, const GameInfo& info, const RuleValues& overrides);

// Plays through a record, and shows `visit` the rolled board before each move. Throws InputError,
// with file, line, game and ply, for a bad position or move.
OpenedGame replay(const Game& game, const Record& record,
                  const std::function<void(const Board&)>& visit = {});

}  // namespace spar
