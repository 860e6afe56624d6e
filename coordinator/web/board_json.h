// Boards and moves as a page draws them. See docs/api.md.
#pragma once

#include <string_view>

#include "coordinator/json.h"
#include "engine/game/game.h"

namespace spar {

// The looks of all built-in games.
Json looks_json();

Json board_json(const Board& board);
// Null without a die.
Json face_json(const Board& board);
Json legal_moves_json(const Board& board, const Look& look);

// Plays the turns, and describes each with what it changes. Throws InputError.
Json play_turns_json(Board& board, const Look& look, std::string_view turns);

// The tables that weights of these names make up.
Json square_tables_json(const Json& weights, const Look& look);

}  // namespace spar
