#pragma once

#include <string>

#include "coordinator/views/json.h"

namespace spar {

// A config, in YAML, that asks for the run with this resolved one. It holds its weights and
// options, but of a book, a network or labelled positions only the name, if that.
std::string config_text(const Json& resolved);

}  // namespace spar
