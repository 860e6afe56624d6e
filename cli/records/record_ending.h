#pragma once

#include "engine/records/record.h"
#include "engine/rules/game.h"

namespace spar {

// How a replayed record ended. The rules have the last word, and a record that contradicts them
// gets a warning, or if `strict` an InputError. A game that they leave unfinished was resigned,
// adjudicated or lost on time, and keeps its recorded result.
Ending ending_of_record(const Record& record, const Board& board, bool strict);

}  // namespace spar
