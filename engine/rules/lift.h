#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/squares.h"

namespace spar {

// A move that lifts the top `count` pieces of a square and puts them on another. The pass lifts
// none, and a move from a square to itself puts a new piece there.
struct alignas(4) Lift {
  std::uint8_t from;
  std::uint8_t to;
  std::uint16_t count;

  static constexpr Lift of(int from, int to, int count = 1) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to),
            static_cast<std::uint16_t>(count)};
  }
  [[nodiscard]] constexpr int slot() const { return (kSquares * from) + to; }
  // In one comparison, where the default makes three.
  constexpr bool operator==(const Lift& other) const {
    return std::bit_cast<std::uint32_t>(*this) == std::bit_cast<std::uint32_t>(other);
  }
};

// "c1-d2" for all of a tower of `height`, "d2(3)-e3" for a part, "@e5" and "pass".
std::string lift_text(Lift move, int height);

// Also reads upper case, and 'x', ':' or nothing for the hyphen. Throws InputError.
Lift parse_lift(std::string_view text, std::span<const Lift> legal,
                const std::function<int(int)>& height_of);

}  // namespace spar
