// A file of weights or options: a YAML map, or in a .csv file lines of `name, value`.
#pragma once

#include <filesystem>
#include <string_view>

#include "coordinator/config/node.h"

namespace spar {

bool holds_value_lines(const std::filesystem::path& file);

// Either form, as a map. `what` names it in messages. Throws InputError.
Node load_values(const InputFile& file, std::string_view what);

}  // namespace spar
