#pragma once

#include <cstdint>
#include <random>

namespace spar {

// For ids and keys. Nothing that reaches a game may use it.
inline std::uint64_t unpredictable() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>()(entropy);
}

}  // namespace spar
