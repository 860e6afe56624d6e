#pragma once

#include <cstddef>
#include <string_view>

#include "engine/game/weights.h"
#include "engine/search/constants.h"

namespace spar {

// One setting of a game's built-in engine. Its knobs are its weights, then its search constants.
struct BuiltIn {
  Weights weights;
  SearchConstants search{};

  int& operator[](std::size_t knob) {
    return knob < weights.size() ? weights[knob] : search.at(knob - weights.size());
  }
  int operator[](std::size_t knob) const {
    return knob < weights.size() ? weights[knob] : search.at(knob - weights.size());
  }

  bool operator==(const BuiltIn&) const = default;
};

struct Knob {
  std::string_view name;
  std::size_t index = 0;  // In a BuiltIn.
  bool is_weight = true;
  int min = -kMaxWeight;
  int max = kMaxWeight;
};

}  // namespace spar
