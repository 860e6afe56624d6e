#include "worker/play_batch.h"

#include <algorithm>

#include "engine/registry.h"
#include "worker/game_loop.h"

namespace spar {
namespace {

constexpr Duration kBatchTime = std::chrono::milliseconds(250);
constexpr Duration kLongestBatch = 8 * kBatchTime;
constexpr std::size_t kLargestReport = 1 << 20;

}  // namespace

v1::ReportRequest play_batch(const v1::Batch& batch, Now now, const std::atomic<bool>& stop) {
  const GameInfo& info = find_game(batch.game());
  RuleValues rules = info.usual_rules();
  for (const auto& [option, value] : batch.rules()) info.set_rule(rules, option, value);
  const auto game = make_game(info, rules);

  v1::ReportRequest report;
  *report.mutable_batch() = batch.id();
  const Instant start = now();
  std::size_t bytes = 0;
  for (int index = 0; index < batch.fixtures_size(); ++index) {
    const bool mid_pair = index % 2 == 1;
    if (index > 0 && !mid_pair && (bytes > kLargestReport || now() - start > kLongestBatch)) break;
    auto played = play_game(*game, batch, index, now, stop);
    if (!played) {
      if (mid_pair) report.mutable_games()->RemoveLast();
      break;
    }
    bytes += played->ByteSizeLong();
    *report.add_games() = std::move(*played);
  }
  return report;
}

int next_batch_size(int games, Duration elapsed) {
  constexpr std::int64_t kMostGames = 4096;
  const std::int64_t fitting = games * kBatchTime / std::max(elapsed, Duration(1));
  return static_cast<int>(std::clamp<std::int64_t>(fitting, 2, kMostGames));
}

}  // namespace spar
