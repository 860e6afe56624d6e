// Boards and moves as a page draws them. See docs/api.md.
#pragma once

#include <string_view>

#include "coordinator/model/named_values.h"
#include "coordinator/views/json.h"
#include "engine/rules/game.h"

namespace spar {

// How to draw each built-in game, and the engine's levels.
Json looks_json();

Json board_json(const Board& board);
// Null without a die.
Json face_json(const Board& board);
Json legal_moves_json(const Board& board, const Presentation& presentation);

// Plays the turns, and describes each with what it changes. Throws InputError.
Json play_turns_json(Board& board, const Presentation& presentation, std::string_view turns);

// Groups weights with names like pawn_a2 into piece-square tables.
Json square_tables_json(const NamedValues& weights, const Presentation& presentation);

}  // namespace spar
