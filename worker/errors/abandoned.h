#pragma once

#include <exception>

namespace spar {

// Unwinds work that is no longer wanted.
struct Abandoned : std::exception {};

}  // namespace spar
