#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/patch/tokens.h"

namespace spar {

// A number as a source file writes it.
struct Literal {
  std::string_view text;  // Within the source, with its sign and suffix.
  double value = 0;

  // Nothing unless `text` is a decimal number.
  static std::optional<Literal> read(std::string_view text);
  // Another value, written in the same manner.
  [[nodiscard]] std::string rewritten(double other) const;
};

// A number; or a list, such as {1, 2} or S(1, 2); or, with neither, any other expression.
struct Initializer {
  std::optional<Literal> number;
  std::vector<Initializer> items;

  // The number at those indices. A list of one item may be passed without an index, and one index
  // may count through the rows of a table.
  [[nodiscard]] std::optional<Literal> at(std::span<const std::size_t> indices) const;
};

// Reads the expression at the front of `tokens`, and removes it.
Initializer take_initializer(std::span<const Token>& tokens, int depth = 0);

}  // namespace spar
