#pragma once

#include <cmath>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/rules/built_in.h"

namespace spar {

// What a tune may change: a weight or search constant of the built-in engine, or an option of an
// external one.
struct Parameter {
  Location where;
  std::string name;
  std::optional<Tunable> tunable;
  bool is_integer = true;
  double start = 0;
  double min = 0;
  double max = 0;
  // A bound that is guessed only says how far from the start it is worth looking, and binds no fit.
  bool has_guessed_min = false;
  bool has_guessed_max = false;
  bool has_guessed_type = false;
  bool is_held = false;  // At its start, in every game.
  // SPSA's last probe width, and its last step in units of that width squared.
  std::optional<double> c_end;
  std::optional<double> r_end;

  [[nodiscard]] bool is_weight() const { return tunable && tunable->is_weight; }
  // Exactly as the engine is given it.
  [[nodiscard]] std::string text(double value) const {
    return is_integer ? std::to_string(std::llround(value)) : fmt::format("{:.8g}", value);
  }
  [[nodiscard]] double rounded(double value) const {
    return std::strtod(text(value).c_str(), nullptr);
  }
};

}  // namespace spar
