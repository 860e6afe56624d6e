#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/protocol/protocol.h"
#include "engine/rules/limit.h"

namespace spar {

// The `go` command. Without any limit, a search lasts until `stop`.
struct Go {
  std::int64_t nodes = 0;
  int depth = 0;
  Duration movetime{};
  std::array<Duration, 2> left{};  // By side; zero for no clock.
  std::array<Duration, 2> increments{};
  int moves_to_go = 0;
  bool is_infinite = false;       // If so, even a search that reaches a limit waits for `stop`.
  std::string_view roll;          // The face of the die, in a game that has one.
  std::string_view search_moves;  // The words of the moves to choose among; empty for all.

  // The limit on one side, with what is left of its clock.
  [[nodiscard]] Limit limit(Side mover) const {
    return {.nodes = nodes,
            .depth = depth,
            .movetime = movetime,
            .clock = left[mover],
            .increment = left[mover] > Duration() ? increments[mover] : Duration()};
  }
};

// Times are whole milliseconds, and a clock is at least 1, since engines take 0 for no limit.
void append_go(const Go& go, Protocol protocol, std::string& line);

// From the words after `go`, of any protocol, skipping those it does not know. `protocol` decides
// only whose clock is `wtime`. The result refers to `words`. Throws InputError.
Go read_go(std::string_view words, Protocol protocol = Protocol::kUci);

}  // namespace spar
