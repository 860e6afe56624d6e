#pragma once

#include <functional>

#include "engine/records/record.h"
#include "engine/rules/game.h"

namespace spar {

// How a replayed record ended. The rules have the last word, and a record that contradicts them
// is passed to `complain`. A game that they leave unfinished was resigned,
// adjudicated or lost on time, and keeps its recorded result.
Ending ending_of_record(const Record& record, const Board& board,
                        const std::function<void(const InputError&)>& complain);

}  // namespace spar
