#include "worker/speed.h"

#include <algorithm>
#include <cmath>
#include <thread>
#include <vector>

#include "engine/games/registry.h"
#include "engine/search/self_play.h"
#include "worker/players/timers.h"

namespace spar {

void Speedometer::start(int cores) {
  constexpr Duration kSampling = std::chrono::milliseconds(300);
  const Instant end = steady_now() + kSampling;
  std::vector<std::jthread> threads;
  threads.reserve(cores);
  for (int core = 0; core < cores; ++core) {
    threads.emplace_back([&] {
      for (int count = 0; count < 3 || steady_now() < end; ++count) sample();
    });
  }
}

void Speedometer::sample_if_due(Instant now) {
  constexpr Duration kPause = std::chrono::seconds(4);
  {
    const std::scoped_lock lock(mutex_);
    if (samples_.empty() || now - sampled_ < kPause) return;
    sampled_ = now;
  }
  sample();
}

void Speedometer::sample() {
  constexpr std::size_t kKept = 21;
  const GameInfo& info = find_game("loa");
  const auto game = make_game(info);
  const BuiltIn setting = info.plain_engine();
  const Instant start = thread_now();
  const std::int64_t nodes = self_play(*game, setting, {.nodes = 2000}, 1).nodes;
  const Duration used = std::max(thread_now() - start, Duration(1000));

  const std::scoped_lock lock(mutex_);
  samples_.push_back(std::llround(static_cast<double>(nodes) / seconds(used)));
  if (samples_.size() > kKept) samples_.pop_front();
}

std::int64_t Speedometer::nodes_per_second() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::int64_t> sorted(samples_.begin(), samples_.end());
  std::ranges::sort(sorted);
  return sorted.empty() ? 0 : sorted[sorted.size() / 2];
}

}  // namespace spar
