#pragma once

#include <cstdint>

namespace spar {

// Raised when an old worker would play a new batch wrongly by ignoring a field.
inline constexpr std::uint32_t kProtocolVersion = 2;

}  // namespace spar
