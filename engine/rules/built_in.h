#pragma once

#include <cstddef>
#include <string_view>

#include "engine/rules/search_constants.h"
#include "engine/rules/weights.h"

namespace spar {

// The settings of a built-in engine. Its tunables are its weights, then its search constants.
struct BuiltIn {
  Weights weights;
  SearchConstants search{};

  int& operator[](std::size_t tunable) {
    return tunable < weights.size() ? weights[tunable] : search.at(tunable - weights.size());
  }
  int operator[](std::size_t tunable) const {
    return tunable < weights.size() ? weights[tunable] : search.at(tunable - weights.size());
  }

  bool operator==(const BuiltIn&) const = default;
};

struct Tunable {
  std::string_view name;
  std::size_t index = 0;  // In a BuiltIn.
  bool is_weight = true;
  int min = -kMaxWeight;
  int max = kMaxWeight;
};

}  // namespace spar
