#pragma once

#include <exception>

namespace spar {

// From now on the first SIGINT or SIGTERM is only noted, so that work can stop in good order.
// A second one ends the process at once.
void catch_stop_signals();
bool stop_signalled();

// Unwinds a command that a signal has stopped short.
struct Interrupted : std::exception {
  // Ends the process by that signal, which is how a shell knows to leave a loop or script too.
  [[nodiscard]] static int die();
};

}  // namespace spar
