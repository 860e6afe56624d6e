#include "coordinator/schedule/scheduler.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "coordinator/store/stored_run.h"
#include "coordinator/store/summaries.h"

namespace spar {

Scheduler::Scheduler(Store& store, RunRow row, Config config, const TrustPolicy& policy)
    : Scheduler(store, std::move(row), std::move(config), policy, store.batches(row.id)) {}

Scheduler::Scheduler(Store& store, RunRow&& row, Config&& config, const TrustPolicy& policy,
                     const std::vector<BatchRow>& stored)
    : store_(&store),
      row_(std::move(row)),
      config_(std::move(config)),
      threads_(config_.threads()),
      ledger_(store, row_.id, config_),
      scrutiny_(store, row_.id, config_, policy, stored),
      speed_(config_.speed) {
  for (const BatchRow& batch : stored) {
    leases_.mark_stored(batch.range);
    resumed_.add(batch.range);
  }
  for (const Ban& ban : store.bans()) {
    if (ban.run == row_.id) barred_.insert(ban.worker);
  }
  store.transact([&] {
    catch_up();
    publish();
  });
}

// Until a game has been played, any time may be usual.
Duration Scheduler::usual_game() const {
  return pace_.usual_game().value_or(std::chrono::minutes(1));
}

Duration Scheduler::usual_batch(std::int64_t cores) const {
  return std::max(batch_time(config_.has_external(), cores),
                  2 * pace_.usual_game().value_or(Duration()));
}

bool Scheduler::can_play(const WorkerInfo& worker) const {
  return !failure() && !health_.has_given_up(worker.id) && !has_barred(worker.id) &&
         (!config_.game->knows_rules() || worker.games.contains(config_.game->name));
}

bool Scheduler::has_offer() const {
  return !failure() &&
         (!scrutiny_.is_satisfied() || (!run().finished() && leases_.has_offer(run().horizon())));
}

std::optional<Assignment> Scheduler::lease(const WorkerInfo& worker, std::int64_t most,
                                           std::int64_t cores, Instant now) {
  if (!can_play(worker)) return std::nullopt;
  if (auto audit = scrutiny_.audits().grant(worker.id, 4 * usual_batch(cores), false, now))
    return audit;
  if (run().finished()) return std::nullopt;

  most = std::min(most, pace_.games_in(batch_time(config_.has_external(), cores), worker.id));
  auto range = leases_.take_over(worker.id, Leases::Lateness::kUrgent, now);
  if (!range) range = leases_.grant(worker.id, most, run().horizon(), cores, now);
  if (!range) range = leases_.take_over(worker.id, Leases::Lateness::kLate, now);
  if (!range) return std::nullopt;
  return Assignment{.range = *range, .fixtures = fixtures_of(run(), *range)};
}

std::optional<Assignment> Scheduler::lease_to_arbiter(Instant now) {
  return scrutiny_.audits().grant(kArbiter, 4 * usual_batch(1), run().finished(), now);
}

bool Scheduler::renew(WorkerId worker, Range batch, Duration still, Instant now) {
  if (scrutiny_.audits().wants(batch)) return true;
  if (run().finished() || batch.end > run().horizon()) return false;
  // No move takes much longer than a whole game does as a rule.
  if (still < 2 * usual_game() + std::chrono::seconds(2)) leases_.renew(worker, batch, now);
  return !leases_.missing(batch).empty();
}

double Scheduler::clock_scale(const WorkerInfo& worker) {
  if (!config_.scales_clocks || !config_.is_timed() || worker.speed == 0) return 1;
  if (speed_ == 0)
    store_->transact([&] { speed_ = store_->agree_on_speed(row_.id, worker.speed); });
  const double scale = static_cast<double>(speed_) / static_cast<double>(worker.speed);
  // Two measurements on one machine differ by this much.
  return std::abs(std::log(scale)) < 0.1 ? 1 : std::clamp(scale, 0.1, 10.0);
}

// Games past the horizon were never asked for in this start: a match has been shortened.
std::int64_t Scheduler::accept(Report& report, Instant now) {
  is_published_ = false;
  scrutiny_.compare(report);
  if (report.worker == kArbiter || run().finished()) return 0;
  pace_.note(report.worker, std::ssize(report.games), report.elapsed);

  std::int64_t stored = 0;
  const std::int64_t first = report.batch.first;
  const std::int64_t end = std::min(first + std::ssize(report.games), run().horizon());
  for (const Range part : leases_.missing({.first = first, .end = end})) {
    std::vector<Fixture> fixtures = fixtures_of(run(), part);
    const auto games = std::span(report.games).subspan(part.first - first, part.size());
    for (std::size_t i = 0; i < games.size(); ++i) {
      games[i].number = part.first + static_cast<std::int64_t>(i);
      games[i].first = fixtures[i].first->name;
      games[i].second = fixtures[i].second->name;
      games[i].position = fixtures[i].opening.position;
    }
    const auto batch = scrutiny_.receive(report, games, std::move(fixtures), now);
    if (!batch) break;
    note_faults(report, games);
    store_->add_batch(row_.id, *batch, games);
    leases_.mark_stored(part);
    stored += part.size();
  }
  leases_.release(report.worker, report.batch);
  return stored;
}

// Where others play too, the first few workers whose engines keep failing are taken to be sick. If
// it is the engine, the next one will say so.
void Scheduler::note_faults(const Report& report, std::span<PlayedGame> games) {
  constexpr std::size_t kMostSick = 3;
  std::optional<Trouble> excess;
  for (PlayedGame& game : games) {
    auto trouble = health_.note_game(report.worker, report.worker_name, game);
    if (!excess) excess = std::move(trouble);
    if (!game.fault.empty()) game.fault += "\non worker " + report.worker_name;
  }
  if (!excess || has_barred(report.worker)) return;
  const bool others_play =
      health_.is_playable(report.worker) || leases_.is_held_by_other(report.worker);
  if (failure() || !others_play || barred_.size() >= kMostSick) {
    health_.fail(*excess);
    return;
  }
  barred_.insert(report.worker);
  scrutiny_.exclude({.worker = report.worker,
                     .worker_name = report.worker_name,
                     .reason = "an engine keeps losing by faults on it"});
}

void Scheduler::catch_up() {
  ledger_.catch_up(leases_.first_missing(), [&] { scrutiny_.reopen(run(), games()); });
}

std::optional<std::string> Scheduler::vouch(const WorkerInfo& worker, const std::string& build,
                                            const std::string& stamp) {
  std::string standing;
  store_->transact([&] { standing = store_->agree_on_build(row_.id, build, stamp); });
  if (standing == stamp) return std::nullopt;
  const Trouble problem(
      fmt::format("its {} has {}, where this run's has {}", build, stamp, standing), {});
  note_problem(worker, problem, true, true);
  return problem.what();
}

void Scheduler::note_problem(const WorkerInfo& worker, const Trouble& problem, bool is_its_own,
                             bool others_may_play) {
  const bool is_news = !health_.has_given_up(worker.id);
  health_.note_problem(worker.id, worker.name, problem);
  if (!is_its_own) health_.suspect(worker.name, problem);
  if (!others_may_play) health_.give_up_hope();
  if (is_news && !failure()) spdlog::warn("worker {} cannot play: {}", worker.name, problem.what());
  leases_.release_all(worker.id);
  is_published_ = false;
  publish();
}

std::int64_t Scheduler::resumed_games() const {
  std::int64_t count = 0;
  for (const Range part : resumed_.within({.first = 0, .end = games()})) count += part.size();
  return count;
}

void Scheduler::inherit(const Scheduler& earlier) {
  resumed_ = earlier.resumed_;
  for (const Range dropped : leases_.missing(kAllGames)) resumed_.remove(dropped);
  pace_ = earlier.pace_;
  health_ = earlier.health_;
  is_published_ = false;
}

void Scheduler::measure_rate(Instant now) {
  const auto before = meter_.rate();
  meter_.note(games(), now);
  is_published_ = is_published_ && meter_.rate() == before;
}

void Scheduler::forget_rate() {
  is_published_ = is_published_ && !meter_.rate();
  meter_ = {};
}

Json Scheduler::summary() const {
  Json summary = summary_head(row_);
  summary["finished"] = finished();
  summary.update(health_.summary());
  summary.update(ledger_.summary());
  return summary;
}

void Scheduler::publish() {
  if (is_published_) return;
  Json published = summary();
  published["games_per_second"] = meter_.rate();
  store_->transact([&] {
    store_summary(*store_, row_.id, std::move(published));
    ledger_.publish_history();
  });
  is_published_ = true;
}

}  // namespace spar
