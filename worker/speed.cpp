#include "worker/speed.h"

#include <atomic>
#include <cmath>
#include <thread>
#include <vector>

#include "engine/registry.h"
#include "engine/self_play.h"

namespace spar {

std::int64_t measure_speed(int cores) {
  const GameInfo& info = find_game("loa");
  const auto game = make_game(info);
  const BuiltIn setting = info.plain_engine();
  std::atomic<std::int64_t> total = 0;
  const auto measure = [&] {
    const Instant start = steady_now();
    std::int64_t nodes = 0;
    while (steady_now() - start < std::chrono::milliseconds(300))
      nodes += self_play(*game, setting, {.nodes = 2000}, 1).nodes;
    total += std::llround(static_cast<double>(nodes) / seconds(steady_now() - start));
  };
  std::vector<std::jthread> threads;
  threads.reserve(cores);
  for (int core = 0; core < cores; ++core) threads.emplace_back(measure);
  threads.clear();
  return total / cores;
}

}  // namespace spar
