#include "worker/tasks/play_batch.h"

#include <algorithm>
#include <optional>

#include "engine/games/registry.h"
#include "worker/errors/abandoned.h"
#include "worker/players/external/engine_pool.h"
#include "worker/players/read_player.h"
#include "worker/tasks/analyse.h"
#include "worker/tasks/batch_scheduling.h"
#include "worker/tasks/game_loop.h"

namespace spar {
namespace {

constexpr std::size_t kLargestReport = 1 << 20;

}  // namespace

bool is_timed(const v1::Batch& batch) {
  return std::ranges::any_of(
      batch.players(), [](const v1::Player& player) { return read_limit(player.limit()).timed(); });
}

v1::ReportRequest play_batch(const v1::Batch& batch, EnginePool& engines,
                             const Tablebases* tablebases, Timers timers,
                             const std::atomic<bool>& stop, std::atomic<std::int64_t>& plies) {
  const GameInfo& info = find_game_of_run(batch.game());
  RuleValues rules = info.usual_rules();
  for (const auto& [option, value] : batch.rules()) info.set_rule(rules, option, value);
  const auto game = make_game(info, rules);

  engines.serve(batch.id().run_key());
  std::optional<BatchScheduling> yielding;
  if (std::ranges::any_of(batch.players(), &v1::Player::has_external) && !is_timed(batch))
    yielding.emplace();

  v1::ReportRequest report;
  *report.mutable_batch() = batch.id();
  report.set_clock_scale(batch.clock_scale());
  const Now now = timers.wall;
  const Instant start = now();
  if (batch.tablebases() > 0 && !info.is_chess)
    throw std::runtime_error("a batch has tablebases for another game than chess");
  if (batch.has_analysis()) {
    *report.mutable_analysis() = analyse(*game, batch, engines, plies);
    report.set_elapsed_ns((now() - start).count());
    return report;
  }
  const Duration longest =
      std::max<Duration>(std::chrono::seconds(2), 3 * Duration(batch.target_ns()));
  std::size_t bytes = 0;
  bool has_fault = false;
  for (int index = 0; index < batch.fixtures_size(); ++index) {
    const bool mid_pair = index % 2 == 1;
    if (index > 0 && !mid_pair && (has_fault || bytes > kLargestReport || now() - start > longest))
      break;
    try {
      v1::PlayedGame played =
          play_game(*game, batch, index, engines, tablebases, timers, stop, plies);
      bytes += played.ByteSizeLong();
      has_fault = has_fault || !played.fault().empty();
      *report.add_games() = std::move(played);
    } catch (const Abandoned&) {
      if (mid_pair) report.mutable_games()->RemoveLast();
      break;
    }
  }
  report.set_elapsed_ns((now() - start).count());
  return report;
}

v1::ReportRequest play_built_in(const v1::Batch& batch, Now now, const std::atomic<bool>& stop,
                                Now processor) {
  Catalogue catalogue({}, {});
  EnginePool engines(catalogue, stop);
  std::atomic<std::int64_t> plies = 0;
  return play_batch(batch, engines, nullptr, {.wall = now, .processor = processor}, stop, plies);
}

}  // namespace spar
