#include "engine/search/limit.h"

#include <vector>

#include <fmt/format.h>

namespace spar {

std::string limit_text(const Limit& limit) {
  std::vector<std::string> parts;
  if (limit.nodes > 0)
    parts.push_back(fmt::format("{} node{}", limit.nodes, limit.nodes == 1 ? "" : "s"));
  if (limit.depth > 0) parts.push_back(fmt::format("depth {}", limit.depth));
  if (limit.movetime.count() > 0)
    parts.push_back(fmt::format("{}s a move", seconds(limit.movetime)));
  if (limit.has_clock()) {
    parts.push_back(fmt::format("{}+{}", seconds(limit.clock), seconds(limit.increment)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace spar
