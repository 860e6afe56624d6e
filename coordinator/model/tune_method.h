#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spar {

// The last is that of a whole tune, and never of one parameter.
enum class TuneMethod : std::uint8_t { kRegression, kAdaptive, kSpsa, kRegressionThenAdaptive };

inline constexpr std::array<std::string_view, 4> kTuneMethods = {"regression", "adaptive", "spsa",
                                                                 "regression+adaptive"};

constexpr std::string_view name_of(TuneMethod method) {
  return kTuneMethods.at(static_cast<std::size_t>(method));
}

}  // namespace spar
