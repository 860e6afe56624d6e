#include "engine/base/input_error.h"

#include <fmt/core.h>

#include "engine/base/words.h"

namespace spar {

InputError::InputError(std::string_view cause) : std::runtime_error(printable(cause)) {}

InputError::InputError(const Location& where, std::string_view cause)
    : InputError(where.line > 0 ? fmt::format("{}:{}: {}", where.source, where.line, cause)
                                : fmt::format("{}: {}", where.source, cause)) {}

std::string printable(std::string_view text) {
  const auto escaped = [&](bool all_but_ascii) {
    std::string shown;
    for (const char c : text) {
      const auto byte = static_cast<unsigned char>(c);
      if (byte < ' ' || byte == 0x7f || (byte > 0x7f && all_but_ascii)) {
        shown += fmt::format("\\x{:02x}", byte);
      } else {
        shown += c;
      }
    }
    return shown;
  };
  const std::string shown = escaped(false);
  return is_plain_text(shown) ? shown : escaped(true);
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  if (text.size() <= kLongest) return fmt::format("'{}'", printable(text));
  std::size_t cut = kLongest;
  while (cut > 0 && (text[cut] & 0xc0) == 0x80) --cut;  // Not inside a UTF-8 character.
  return fmt::format("'{}...'", printable(text.substr(0, cut)));
}

}  // namespace spar
