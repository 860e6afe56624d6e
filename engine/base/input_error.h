#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace spar {

// Where a piece of input came from: a file and line, or a flag, which has no line.
struct Location {
  std::string source;
  std::int64_t line = 0;
};

// A mistake in what the user gave us, as one line of text. It ends the program with status 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::string_view cause);
  InputError(const Location& where, std::string_view cause);
};

// Calls `read`, and adds `where` to any InputError from it.
template <class Read>
decltype(auto) located(const Location& where, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(where, error.what());
  }
}

// Escapes control characters and broken UTF-8, so that a user's text cannot break a line or drive
// a terminal.
std::string printable(std::string_view text);

// A user's text as a message shows it: printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);

}  // namespace spar
