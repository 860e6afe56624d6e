#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/rules/game_info.h"

namespace spar {

// Weights or options, in the order that people read them.
using NamedValues = std::vector<std::pair<std::string, double>>;

// Every weight, and the search constants that differ from the usual.
inline NamedValues named_weights(const BuiltIn& setting, const GameInfo& game) {
  const BuiltIn usual = game.blank_engine();
  NamedValues named;
  for (const Tunable& tunable : game.tunables()) {
    if (tunable.is_weight || setting[tunable.index] != usual[tunable.index])
      named.emplace_back(tunable.name, setting[tunable.index]);
  }
  return named;
}

}  // namespace spar
