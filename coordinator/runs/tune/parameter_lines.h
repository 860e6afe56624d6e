#pragma once

#include <vector>

#include "coordinator/config/node.h"

namespace spar {

// Reads OpenBench's lines, "name, int, start, min, max, c_end, r_end", and Fishtest's, which have
// no type, as the maps that a config would have. It takes them as spreadsheets save them too, with
// quotes, semicolons or tabs, and with a header that names these columns among others. Throws
// InputError.
std::vector<Node> load_parameter_lines(const InputFile& input);

}  // namespace spar
