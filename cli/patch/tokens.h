// Just enough of the syntax of C, C++, Rust and their relatives to find a constant's value.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spar {

struct Token {
  enum class Kind : std::uint8_t { kName, kNumber, kString, kMark };

  Kind kind = Kind::kMark;
  std::string_view text;  // Within the source. A string's is without its quotes.

  [[nodiscard]] bool is(std::string_view mark) const { return kind == Kind::kMark && text == mark; }
};

// Without comments. A number has its suffix, but not its sign. `has_hash_comments` is for Python.
std::vector<Token> tokenize(std::string_view source, bool has_hash_comments);

}  // namespace spar
