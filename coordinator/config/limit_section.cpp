#include <chrono>

#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "engine/input/words.h"

namespace spar {
namespace {

constexpr double kLongestSeconds = 86'400;
constexpr double kShortestSeconds = 0.001;

Duration to_duration(double seconds) {
  return std::chrono::round<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
}

// A bare number is refused: runners disagree on whether it means seconds or milliseconds.
Duration parse_movetime(std::string_view text) {
  if (!text.ends_with('s')) {
    throw InputError(fmt::format("movetime needs a unit, as in 20ms or 0.5s, not {}", quote(text)));
  }
  const bool milli = text.ends_with("ms");
  const double per_second = milli ? 1000 : 1;
  text.remove_suffix(milli ? 2 : 1);
  return to_duration(parse_real(milli ? "movetime in ms" : "movetime in s", trim(text),
                                kShortestSeconds * per_second, kLongestSeconds * per_second) /
                     per_second);
}

void parse_clock(std::string_view text, Limit& limit) {
  const auto parts = split(text, '+');
  if (parts.size() > 2) {
    throw InputError(fmt::format("clock is seconds+increment, as in 10+0.1, not {}", quote(text)));
  }
  limit.clock = to_duration(
      parse_real("the clock's seconds", trim(parts[0]), kShortestSeconds, kLongestSeconds));
  if (parts.size() == 2) {
    limit.increment =
        to_duration(parse_real("the clock's increment", trim(parts[1]), 0, kLongestSeconds));
  }
}

}  // namespace

Limit read_limit(const Node& node) {
  constexpr std::int64_t kMostNodes = 1'000'000'000'000;
  node.allow_only({"nodes", "depth", "movetime", "clock"});
  if (node.entries().empty()) node.fail("limit needs nodes, depth, movetime or clock");

  Limit limit;
  if (const Node* nodes = node.find("nodes")) limit.nodes = nodes->integer(1, kMostNodes);
  if (const Node* depth = node.find("depth")) {
    limit.depth = static_cast<int>(depth->integer(1, kMaxDepth));
  }
  if (const Node* movetime = node.find("movetime")) {
    const std::string& text = movetime->text();
    limit.movetime = located(movetime->where, [&] { return parse_movetime(text); });
  }
  if (const Node* clock = node.find("clock")) {
    const std::string& text = clock->text();
    located(clock->where, [&] { parse_clock(text, limit); });
  }
  return limit;
}

}  // namespace spar
