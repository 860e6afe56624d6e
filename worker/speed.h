#pragma once

#include <cstdint>

namespace spar {

// Nodes a second of Lines of Action on each of `cores`, with all of them playing at once, as they
// will in a run. It takes about a third of a second.
std::int64_t measure_speed(int cores);

}  // namespace spar
