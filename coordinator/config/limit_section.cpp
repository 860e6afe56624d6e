#include <fmt/core.h>

#include "coordinator/config/node.h"
#include "engine/base/words.h"
#include "engine/rules/game_info.h"
#include "engine/rules/limit.h"

namespace spar {
namespace {

constexpr double kLongestSeconds = 86'400;
constexpr double kShortestSeconds = 0.001;

Duration to_duration(double seconds) {
  return std::chrono::round<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
}

// "90", or in minutes and seconds "1:30".
double parse_clock_seconds(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos)
    return parse_real("the clock's seconds", text, 0, kLongestSeconds);
  return (60 * parse_real("the clock's minutes", text.substr(0, colon), 0, kLongestSeconds / 60)) +
         parse_real("the clock's seconds", text.substr(colon + 1), 0, 60);
}

void parse_clock(std::string_view text, Limit& limit) {
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    limit.period = static_cast<int>(
        parse_integer("the clock's moves", trim(text.substr(0, slash)), 1, kMostPlies));
    text.remove_prefix(slash + 1);
  }
  const auto parts = split(text, '+');
  if (parts.size() > 2) {
    throw InputError(fmt::format("clock is seconds+increment, as in 10+0.1, not {}", quote(text)));
  }
  limit.clock = to_duration(parse_clock_seconds(trim(parts[0])));
  if (parts.size() == 2) {
    limit.increment =
        to_duration(parse_real("the clock's increment", trim(parts[1]), 0, kLongestSeconds));
  }
  // The first move has its increment too, so 0+1 can be played.
  if (limit.clock + limit.increment < to_duration(kShortestSeconds))
    throw InputError("the clock has no time; it needs 0.001 seconds or more, or such an increment");
}

}  // namespace

// A bare number is refused: runners disagree on whether it means seconds or milliseconds.
Duration read_duration(const Node& node, Duration shortest) {
  std::string_view text = node.text();
  if (text == "0" && shortest == Duration()) return {};
  if (!text.ends_with('s')) {
    node.fail(fmt::format("{} needs a unit, as in 20ms or 0.5s, not {}", node.key, quote(text)));
  }
  const bool milli = text.ends_with("ms");
  const double per_second = milli ? 1000 : 1;
  text.remove_suffix(milli ? 2 : 1);
  return located(node.where, [&] {
    return to_duration(parse_real(node.key + (milli ? " in ms" : " in s"), trim(text),
                                  seconds(shortest) * per_second, kLongestSeconds * per_second) /
                       per_second);
  });
}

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
    limit.movetime = read_duration(*movetime, to_duration(kShortestSeconds));
  }
  if (const Node* clock = node.find("clock")) {
    const std::string& text = clock->text();
    located(clock->where, [&] { parse_clock(text, limit); });
  }
  return limit;
}

}  // namespace spar
