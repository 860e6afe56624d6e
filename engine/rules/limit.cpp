#include "engine/rules/limit.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

namespace spar {

Clock Clock::after(Duration used, const Limit& limit) const {
  const Duration rest = std::max(left - used, Duration::zero()) + limit.increment;
  if (moves_to_go == 1) return {.left = rest + limit.clock, .moves_to_go = limit.period};
  return {.left = rest, .moves_to_go = std::max(moves_to_go - 1, 0)};
}

std::string clock_text(const Limit& limit) {
  return fmt::format("{}{}+{}", limit.period > 0 ? fmt::format("{}/", limit.period) : "",
                     seconds(limit.clock), seconds(limit.increment));
}

std::string limit_text(const Limit& limit) {
  std::vector<std::string> parts;
  if (limit.nodes > 0)
    parts.push_back(fmt::format("{} node{}", limit.nodes, limit.nodes == 1 ? "" : "s"));
  if (limit.depth > 0) parts.push_back(fmt::format("depth {}", limit.depth));
  if (limit.movetime.count() > 0)
    parts.push_back(fmt::format("{}s a move", seconds(limit.movetime)));
  if (limit.has_clock()) parts.push_back(clock_text(limit));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace spar
