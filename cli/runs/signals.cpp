#include "cli/runs/signals.h"

#include <signal.h>

#include <atomic>

namespace spar {
namespace {

std::atomic<int> caught = 0;  // NOLINT(*-non-const-global-variables): a handler has nothing else.

}  // namespace

void catch_stop_signals() {
  struct sigaction action = {};
  action.sa_handler = [](int signal) { caught = signal; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool stop_signalled() { return caught != 0; }

int Interrupted::die() {
  static_cast<void>(raise(caught));
  return 128 + caught;  // Process 1, as in a container, survives its own signals.
}

}  // namespace spar
