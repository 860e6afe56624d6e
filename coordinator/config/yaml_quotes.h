// Finds a forgotten closing quote. yaml-cpp reads on to the next quote, or to the end of the file,
// and takes all the keys on the way for text. A quoted text that is merely wrapped is no mistake.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace spar {

// The place of the opening quote, if the scalar at `start` is unclosed.
std::optional<std::size_t> unclosed_quote_at(std::string_view yaml, std::size_t start);

// The first up to `end`, in text that does not parse. Where its scalars begin is a guess.
std::optional<std::size_t> unclosed_quote_before(std::string_view yaml, std::size_t end);

}  // namespace spar
