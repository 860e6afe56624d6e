#include "coordinator/schedule/scheduler.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/store/stored_run.h"

namespace spar {

Scheduler::Scheduler(Store& store, RunRow row, Config config)
    : store_(&store), row_(std::move(row)), config_(std::move(config)) {
  std::vector<Step> steps = store.steps(row_.id);
  stored_steps_ = steps.size();
  run_ = make_run(config_, std::move(steps));
  for (const Range batch : store.batches(row_.id)) {
    leases_.mark_stored(batch);
    resumed_.add(batch);
  }
  store.transact([&] {
    catch_up();
    write_summary();
  });
}

std::optional<Range> Scheduler::lease(WorkerId worker, std::int64_t most, std::int64_t cores,
                                      Instant now) {
  if (run_->finished() || failure()) return std::nullopt;
  return leases_.grant(worker, most, run_->horizon(), cores, now);
}

bool Scheduler::renew(WorkerId worker, Range batch, Instant now) {
  return !run_->finished() && batch.end <= run_->horizon() && leases_.renew(worker, batch, now);
}

void Scheduler::accept(std::span<Report> reports) {
  if (reports.empty() || run_->finished()) return;
  store_->transact([&] {
    for (Report& report : reports) {
      store_missing(report);
      leases_.release(report.worker, report.batch);
    }
    catch_up();
    if (run_->finished() || failure()) write_summary();
  });
}

std::optional<std::string> Scheduler::vouch(const std::string& worker, const std::string& build,
                                            const std::string& stamp) {
  std::string standing;
  store_->transact([&] { standing = store_->agree_on_build(row_.id, build, stamp); });
  if (standing == stamp) return std::nullopt;
  const Trouble problem(
      fmt::format("its {} has {}, where this run's has {}", build, stamp, standing), {});
  note_problem(worker, problem, false);
  return problem.what();
}

void Scheduler::note_problem(const std::string& worker, const Trouble& problem, bool is_fatal) {
  health_.note(worker, problem, is_fatal);
  store_->transact([&] { write_summary(); });
}

// Games past the horizon were never asked for in this start: a match has been shortened.
void Scheduler::store_missing(Report& report) {
  const std::int64_t first = report.batch.first;
  const std::int64_t end = std::min(first + std::ssize(report.games), run_->horizon());
  for (const Range part : leases_.missing({.first = first, .end = end})) {
    for (std::int64_t number = part.first; number < part.end; ++number) {
      Fixture fixture = run_->fixture(number);
      PlayedGame& game = report.games[number - first];
      game.number = number;
      game.first = fixture.first->name;
      game.second = fixture.second->name;
      game.position = std::move(fixture.opening.position);
      health_.note(report.worker_name, game);
      if (!game.fault.empty()) game.fault += "\non worker " + report.worker_name;
    }
    store_->add_batch(row_.id, report.worker_name,
                      std::span(report.games).subspan(part.first - first, part.size()));
    leases_.mark_stored(part);
  }
}

void Scheduler::catch_up() {
  store_->read_games(
      row_.id, {.first = absorbed_, .end = leases_.first_missing()}, [&](const PlayedGame& game) {
        digest_.add(
            fmt::format("{}\n{}\n{}\n", game.position, game.moves, result_text(game.result)));
        faults_.add(game);
        run_->absorb(game);
        ++absorbed_;
        return !run_->finished();
      });
  for (; stored_steps_ < run_->steps().size(); ++stored_steps_) {
    store_->add_step(row_.id, run_->steps()[stored_steps_]);
  }
}

std::int64_t Scheduler::resumed_games() const {
  std::int64_t games = 0;
  for (const Range part : resumed_.within({.first = 0, .end = absorbed_})) games += part.size();
  return games;
}

Json Scheduler::summary() const {
  Json summary = summary_head(row_);
  summary["finished"] = run_->finished();
  summary["games"] = absorbed_;
  summary["planned_games"] = run_->progress().total;
  summary["digest"] = digest_.hex();
  summary.update(faults_.summary());
  summary.update(health_.summary());
  summary.update(run_->summary());
  return summary;
}

void Scheduler::publish() {
  if (published_ != absorbed_) store_->transact([&] { write_summary(); });
}

void Scheduler::write_summary() {
  store_->set_summary(row_.id, summary().dump());
  published_ = absorbed_;
}

}  // namespace spar
