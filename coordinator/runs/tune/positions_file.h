#pragma once

#include "coordinator/optimizers/regression/samples.h"
#include "engine/base/input_file.h"

namespace spar {

// Reads a file of games, or of positions that are each labelled with a result. It returns at most
// kMostPositions, drawn evenly from the whole file, in an order that makes any first few a fair
// sample. Throws InputError.
Samples read_positions_file(const Game& game, const InputFile& file);

// Equal for the same samples, however their file was written.
std::string digest_of_samples(const Samples& samples);

}  // namespace spar
