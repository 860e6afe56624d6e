#include "coordinator/queue/scheduler.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

namespace spar {

Scheduler::Scheduler(Store& store, JobPool& jobs, RunRow row, LoadedRun loaded)
    : store_(&store),
      jobs_(&jobs),
      row_(std::move(row)),
      config_(std::move(loaded.config)),
      threads_(config_->threads()),
      replayer_(std::move(loaded.replayer)),
      verifier_(std::move(loaded.verifier)),
      analyses_(std::move(loaded.analyses)),
      clocks_(store, row_.id, *config_) {
  for (const BatchRow& batch : loaded.batches) {
    leases_.mark_stored(batch.range);
    resumed_.add(batch.range);
  }
  for (const Ban& ban : store.bans()) {
    if (ban.run == row_.id) barred_.insert(ban.worker);
  }
  if (const auto why = run().failure()) health_.fail({*why});
}

// Until a game has been played, any time may be usual.
Duration Scheduler::usual_game() const {
  return pace_.usual_game().value_or(std::chrono::minutes(1));
}

Duration Scheduler::usual_batch(std::int64_t cores) const {
  return std::max(batch_time(config_->has_external(), cores),
                  2 * pace_.usual_game().value_or(Duration()));
}

bool Scheduler::can_play(const WorkerInfo& worker) const {
  return !failure() && !health_.has_given_up(worker.id) && !has_barred(worker.id) &&
         !worker.mismatch_with(*config_);
}

void Scheduler::review(const WorkerList& workers, Instant now) {
  leases_.review(usual_game(), now);
  analyses_.review(now);
  // A run that no worker has seen yet is only waiting.
  const bool was_seen = !workers.members().empty() || !health_.problems().empty();
  const auto is_able = [&](const auto& member) { return can_play(member.second.info); };
  const bool is_blocked = was_seen && std::ranges::none_of(workers.members(), is_able);
  if (std::exchange(is_blocked_, is_blocked) != is_blocked) is_published_ = false;
  std::vector<BuildUnderWay> building = workers.building_for(row_.key);
  if (building != building_) is_published_ = false;
  building_ = std::move(building);
}

bool Scheduler::has_offer() const {
  return !failure() && (!verifier_.is_satisfied() || analyses_.has_offer(replayer_) ||
                        (!run().finished() && leases_.has_offer(run().horizon())));
}

std::optional<Assignment> Scheduler::lease(const WorkerInfo& worker, std::int64_t most,
                                           std::int64_t cores, Instant now) {
  if (!can_play(worker)) {
    if (const auto why = worker.mismatch_with(*config_); why && !health_.has_given_up(worker.id))
      note_problem(worker, {*why}, true, true);
    return std::nullopt;
  }
  if (auto audit = verifier_.audits().grant(worker.id, 4 * usual_batch(cores), false, now))
    return audit;
  if (run().finished()) return std::nullopt;
  if (auto analysis = analyses_.grant(replayer_, worker.id, now)) return analysis;

  most = std::min(most, pace_.games_in(batch_time(config_->has_external(), cores), worker.id));
  auto range = leases_.take_over(worker.id, Leases::Lateness::kUrgent, now);
  if (!range) range = leases_.grant(worker.id, most, run().horizon(), cores, now);
  // Where two plays of a game differ, a race between them would favour the shorter.
  if (!range && !config_->is_timed() && threads_ == 1)
    range = leases_.take_over(worker.id, Leases::Lateness::kLate, now);
  if (!range) return std::nullopt;
  return Assignment{.range = *range, .fixtures = fixtures_of(run(), *range)};
}

std::optional<Assignment> Scheduler::lease_to_arbiter(Instant now) {
  return verifier_.audits().grant(kArbiter, 4 * usual_batch(1), run().finished(), now);
}

void Scheduler::release_all(WorkerId worker) {
  leases_.release_all(worker);
  analyses_.release_all(worker);
}

bool Scheduler::renew(WorkerId worker, Task task, Range batch, Duration still, Instant now) {
  if (task == Task::kAnalyse) {
    return replayer_.find_analysis(batch.first) != nullptr &&
           analyses_.renew(worker, batch, still, now);
  }
  if (verifier_.audits().wants(batch)) return true;
  if (run().finished() || batch.end > run().horizon()) return false;
  // No move takes much longer than a whole game does as a rule.
  if (still < 2 * usual_game() + std::chrono::seconds(2)) leases_.renew(worker, batch, now);
  return !leases_.missing(batch).empty();
}

// Games past the horizon were never asked for in this start: a match has been shortened.
std::int64_t Scheduler::accept(Report& report, Instant now) {
  is_published_ = false;
  if (report.task == Task::kAnalyse) {
    accept_analysis(report);
    return 0;
  }
  verifier_.compare(*store_, report);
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
      if (!config_->keeps_times) games[i].milliseconds.clear();
    }
    const auto batch = verifier_.receive(report, games, std::move(fixtures), now);
    if (!batch) break;
    note_faults(report, games);
    store_->add_batch(row_.id, *batch, games);
    leases_.mark_stored(part);
    stored += part.size();
  }
  leases_.release(report.worker, report.batch);
  return stored;
}

void Scheduler::accept_analysis(const Report& report) {
  if (analyses_.accept(*store_, row_.id, replayer_, report)) return;
  barred_.insert(report.worker);
  verifier_.exclude(
      {.worker = report.worker,
       .worker_name = report.worker_name,
       .reason = fmt::format("analysis {} is not of what it was given", report.batch.first)});
}

// Where others play too, the first few workers whose engines keep failing are taken to be sick. If
// it is the engine, the next one will say so.
void Scheduler::note_faults(const Report& report, std::span<PlayedGame> games) {
  constexpr std::size_t kMostSick = 3;
  std::optional<Failure> excess;
  for (PlayedGame& game : games) {
    auto failure = health_.note_game(report.worker, report.worker_name, game);
    if (!excess) excess = std::move(failure);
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
  verifier_.exclude({.worker = report.worker,
                     .worker_name = report.worker_name,
                     .reason = "an engine keeps losing by faults on it"});
}

void Scheduler::catch_up() {
  if (is_ready(step_)) replayer_.add_step(step_.get());
  if (is_ready(large_summary_)) {
    const SummaryRows rows = large_summary_.get();
    if (!is_large_summary_stale_) write_summary(rows);
  }
  if (step_.valid() || large_summary_.valid()) return;
  const std::pair before(games(), replayer_.steps());
  StepJob job = replayer_.catch_up(*store_, leases_.first_missing(), analyses_.first_missing(),
                                   [&] { verifier_.reopen(run(), games()); });
  if (job) step_ = jobs_->start(std::move(job));
  replayer_.store_steps(*store_);
  if (const auto why = run().failure()) health_.fail({*why});
  if (std::pair(games(), replayer_.steps()) != before) is_published_ = false;
}

std::optional<std::string> Scheduler::vouch(const WorkerInfo& worker, const std::string& build,
                                            const BuildRecord& record) {
  std::string standing;
  store_->transact([&] { standing = store_->agree_on_build(row_.id, build, record); });
  if (standing == record.stamp) return std::nullopt;
  const Failure problem{fmt::format(
      "its build of {} has {}, but this run's has {}; --fresh starts a run of the new one", build,
      record.stamp, standing)};
  note_problem(worker, problem, true, true);
  return problem.message;
}

void Scheduler::note_problem(const WorkerInfo& worker, const Failure& problem, bool is_its_own,
                             bool others_may_play) {
  const bool is_news = !health_.has_given_up(worker.id);
  health_.note_problem(worker.id, worker.name, problem);
  if (!is_its_own) health_.suspect(worker.name, problem);
  if (!others_may_play) health_.fail_if_suspected();
  if (is_news && !failure())
    spdlog::warn("worker {} cannot play: {}", worker.name, problem.message);
  release_all(worker.id);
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

void Scheduler::forget_rate() {
  is_published_ = is_published_ && !meter_.rate();
  meter_ = {};
}

void Scheduler::set_next_run(std::int64_t run) {
  next_run_ = run;
  is_published_ = false;
}

StoredSummary Scheduler::summary_without_results() const {
  StoredSummary summary = empty_summary(row_);
  summary.finished = finished();
  summary.failure = failure();
  summary.problems = health_.problems();
  summary.games_per_second = meter_.rate();
  summary.is_blocked = is_blocked_;
  if (!summary.finished && !summary.failure) summary.building = building_;
  summary.next_run = next_run_;
  replayer_.add_totals(summary);
  return summary;
}

StoredSummary Scheduler::summary() const {
  StoredSummary summary = summary_without_results();
  summary.results = run().results();
  return summary;
}

void Scheduler::write_summary(const SummaryRows& rows) {
  store_->transact([&] {
    store_summary(*store_, row_.id, rows);
    replayer_.store_steps(*store_);
    replayer_.store_history(*store_);
  });
  summary_bytes_ = rows.bytes();
  is_large_summary_stale_ = true;
}

void Scheduler::publish() {
  if (!is_published_ || large_summary_.valid()) write_summary(summary_rows(summary()));
  is_published_ = true;
}

void Scheduler::publish_in_time(bool has_workers, Instant now) {
  constexpr std::size_t kLargeSummary = 200'000;
  constexpr std::size_t kMostBytesASecond = 500'000;
  const auto rate = meter_.rate();
  if (has_workers) {
    meter_.note(games(), now);
  } else {
    meter_ = {};
  }
  if (meter_.rate() != rate) is_published_ = false;
  if (is_published_ || large_summary_.valid() || now < next_summary_) return;
  if (summary_bytes_ < kLargeSummary) {
    publish();
    return;
  }
  next_summary_ = now + std::chrono::seconds(summary_bytes_ / kMostBytesASecond);
  is_published_ = true;
  is_large_summary_stale_ = false;
  large_summary_ =
      jobs_->start([summary = summary_without_results(), run = replayer_.run()]() mutable {
        summary.results = run->results();
        return summary_rows(std::move(summary));
      });
}

}  // namespace spar
