#include "engine/protocol/genfens.h"

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"

namespace spar {

void check_genfens_words(std::string_view words) {
  constexpr std::size_t kLongest = 200;
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789 _=+-.";
  if (words.size() <= kLongest &&
      lower_case(words).find_first_not_of(kAllowed) == std::string::npos)
    return;
  throw InputError(fmt::format(
      "the words for genfens are up to {} letters, digits, spaces and _=+-.", kLongest));
}

std::string genfens_command(std::uint32_t count, std::uint32_t seed, std::string_view words) {
  check_genfens_words(words);
  return fmt::format("genfens {} seed {} book None{}{}", count, seed, words.empty() ? "" : " ",
                     words);
}

std::optional<std::string_view> read_genfens_line(std::string_view line) {
  if (take_word(line) != "info" || take_word(line) != "string" || take_word(line) != "genfens")
    return std::nullopt;
  return trim(line);
}

}  // namespace spar
