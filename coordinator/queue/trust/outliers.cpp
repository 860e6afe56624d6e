#include "coordinator/queue/trust/outliers.h"

#include <set>

#include <fmt/core.h>

#include "coordinator/stats/homogeneity.h"

namespace spar {

std::optional<Ban> Outliers::add(const BatchRow& batch, std::span<const PlayedGame> games) {
  names_.try_emplace(batch.worker, batch.worker_name);
  Faults& own = faults_[batch.worker];
  std::set<const Pairing*> changed;
  for (std::size_t i = 0; i < games.size(); ++i) {
    const PlayedGame& game = games[i];
    for (Faults* faults : {&own, &all_faults_}) {
      ++faults->games;
      if (is_fault(game.ending)) ++(game.ending == kByTime ? faults->time_losses : faults->crashes);
    }
    if (!compares_results_ || game.number % 2 == 0 || i == 0) continue;
    const PlayedGame& before = games[i - 1];
    const int points = pair_points(before.result, game.result);
    Pairing& pairing = pairings_[{before.first, before.second}];
    ++pairing.all.at(points);
    ++pairing.by_worker[batch.worker].at(points);
    changed.insert(&pairing);
  }

  if (const auto reason = too_many_faults(own))
    return Ban{.worker = batch.worker, .worker_name = batch.worker_name, .reason = *reason};
  for (const Pairing* pairing : changed) {
    if (auto ban = odd_one_out(*pairing, batch.worker)) return ban;
  }
  return std::nullopt;
}

// Fishtest's limits. But where every worker exceeds them, the engine is to blame.
std::optional<std::string> Outliers::too_many_faults(const Faults& own) const {
  const auto stands_out = [&](std::int64_t Faults::* kind) {
    return excess({.events = own.*kind, .trials = own.games},
                  {.events = all_faults_.*kind - own.*kind,
                   .trials = all_faults_.games - own.games}) > kThreshold;
  };
  if (own.crashes > 3 && stands_out(&Faults::crashes)) {
    return fmt::format("engines failed in {} of its {} games, far more than elsewhere", own.crashes,
                       own.games);
  }
  if (own.games > 20 && 10 * own.time_losses > own.games && stands_out(&Faults::time_losses)) {
    return fmt::format("{} of its {} games were lost on time, far more than elsewhere",
                       own.time_losses, own.games);
  }
  return std::nullopt;
}

// A bad worker makes the others look odd too, though less so. Of two, neither is the odd one.
std::optional<Ban> Outliers::odd_one_out(const Pairing& pairing, WorkerId latest) const {
  if (residual(pairing.by_worker.at(latest), pairing.all) <= kThreshold) return std::nullopt;
  std::vector<std::pair<double, WorkerId>> ranked;
  ranked.reserve(pairing.by_worker.size());
  for (const auto& [worker, counts] : pairing.by_worker)
    ranked.emplace_back(residual(counts, pairing.all), worker);
  std::ranges::sort(ranked, std::greater());
  const auto [highest, worst] = ranked[0];

  // It must also be at odds with the rest when its chief accuser is left out.
  Pairs rest = pairing.all;
  for (std::size_t i = 0; i < rest.size(); ++i)
    rest[i] -= pairing.by_worker.at(ranked[1].second)[i];
  if (residual(pairing.by_worker.at(worst), rest) <= kThreshold / 2) return std::nullopt;
  return Ban{.worker = worst,
             .worker_name = names_.at(worst),
             .reason = fmt::format("its results are unlike the other workers' (residual {:.1f})",
                                   highest)};
}

}  // namespace spar
