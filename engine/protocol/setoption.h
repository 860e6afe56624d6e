// Which `setoption` commands an engine is sent, and in what order.
#pragma once

#include <string>
#include <vector>

#include "engine/protocol/engine_option.h"

namespace spar {

// `values`, after a Threads of 1 if they leave that to the engine: a game gets one core unless its
// options ask for more.
OptionValues with_default_threads(const DeclaredOptions& declared, OptionValues values);

// The commands that take an engine from the values `before` to `values`; none if they are equal.
//
// Some engines act on their tuned values only when the last of them arrives, as with Stockfish's
// UPDATE_ON_LAST. So one change sends all again, and numbers go in the engine's own order, after
// the other values. Nothing moves past a button. Hash, Threads and text such as a network's path
// are slow to set, and are not repeated unless a button, which may reset them, comes first.
//
// Throws InputError for an option that is not declared, or a value that it cannot take.
std::vector<std::string> setoption_commands(const DeclaredOptions& declared,
                                            const OptionValues& before, const OptionValues& values);

}  // namespace spar
