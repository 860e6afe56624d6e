#include "coordinator/queue/trust/verifier.h"

#include <fmt/core.h>

#include "coordinator/queue/trust/legality.h"

namespace spar {

Verifier::Verifier(const Store& store, std::int64_t run, std::shared_ptr<const Config> config,
                   const TrustPolicy& policy, std::span<const BatchRow> stored)
    : run_(run),
      config_(std::move(config)),
      policy_(policy),
      game_(make_game(*config_->game, config_->rules)),
      random_(derive(derive(policy.seed, run), stored.size())),
      outliers_(!config_->is_self_play) {
  for (const BatchRow& batch : stored) {
    if (batch.confirmed_by) audits_.prove(batch.worker);
    if (!config_->is_repeatable()) outliers_.add(batch, stored_games(store, batch.range));
  }
  if (!config_->is_repeatable() || policy.audit_share == 0) return;
  // A rollback may have taken the batch that would have proven a worker, so any of its own will do.
  std::set<WorkerId> owners;
  for (const BatchRow& batch : stored) {
    if (batch.confirmed_by) continue;
    const bool is_first = owners.insert(batch.worker).second;
    if (batch.is_for_audit || (is_first && !audits_.is_proven(batch.worker)))
      unopened_.push_back(batch);
  }
}

std::optional<BatchRow> Verifier::receive(const Report& report, std::span<const PlayedGame> games,
                                          std::vector<Fixture> fixtures, Instant now) {
  BatchRow batch{.range = {.first = games.front().number, .end = games.back().number + 1},
                 .worker = report.worker,
                 .worker_name = report.worker_name};
  const bool is_own = report.worker == policy_.own_worker;
  if (!is_own && !are_legal(report, games, fixtures, now)) return std::nullopt;
  if (!config_->is_repeatable()) {
    look_for_outlier(batch, games);
  } else if (is_own) {
    batch.confirmed_by = kArbiter;
    audits_.prove(batch.worker);
  } else if (is_due_for_audit(batch.worker)) {
    batch.is_for_audit = true;
    audits_.open(batch, std::move(fixtures), now);
  }
  return batch;
}

// Audits that pile up would hold back the end of the run.
bool Verifier::is_due_for_audit(WorkerId worker) {
  constexpr std::size_t kMostOpen = 4;
  if (policy_.audit_share == 0) return false;
  if (!audits_.is_proven(worker)) return audits_.open_for(worker) == 0;
  return audits_.open_for(worker) < kMostOpen && random_.fraction() < policy_.audit_share;
}

// Self-play reads the moves of its games, so all must be legal. A match replays as many as it
// has time for, and at least one of each report.
bool Verifier::are_legal(const Report& report, std::span<const PlayedGame> games,
                         std::span<const Fixture> fixtures, Instant now) {
  constexpr Duration kForEachReplay = std::chrono::microseconds(500);
  constexpr Duration kSavedUp = std::chrono::seconds(5);
  const bool needs_all = config_->is_self_play;
  replayed_until_ = std::max(replayed_until_, now - kSavedUp);
  const auto offset = static_cast<std::size_t>(random_.below(static_cast<int>(games.size())));
  for (std::size_t count = 0; count < games.size(); ++count) {
    if (count > 0 && !needs_all && replayed_until_ >= now) break;
    replayed_until_ = std::min(replayed_until_ + kForEachReplay, now);
    const std::size_t i = (offset + count) % games.size();
    if (const auto flaw =
            flaw_in(games[i], fixtures[i].opening, *config_, *game_, is_due_for_redraw(now))) {
      accuse({.worker = report.worker,
              .worker_name = report.worker_name,
              .reason = fmt::format("game {} {}", games[i].number, *flaw)});
      return false;
    }
  }
  return true;
}

// Drawing guided plies takes a search of every move, so only a sample of them is drawn again.
bool Verifier::is_due_for_redraw(Instant now) {
  constexpr Duration kBetweenRedraws = std::chrono::milliseconds(200);
  if (config_->start_from.random_among == 0) return true;
  if (now < next_redraw_) return false;
  next_redraw_ = now + kBetweenRedraws;
  return true;
}

void Verifier::look_for_outlier(const BatchRow& batch, std::span<const PlayedGame> games) {
  if (auto ban = outliers_.add(batch, games)) exclude(std::move(*ban));
}

void Verifier::exclude(Ban ban) {
  ban.run = run_;
  accuse(std::move(ban));
}

void Verifier::compare(Store& store, const Report& report) {
  if (!audits_.awaits(report.worker, report.batch.first)) return;
  const Range played{.first = report.batch.first,
                     .end = report.batch.first + std::ssize(report.games)};
  auto [confirmed, bans] =
      audits_.compare(report, stored_games(store, audits_.within_audit(played)));
  if (confirmed) {
    store.confirm_batch(run_, confirmed->range.first, report.worker);
    confirmed_.push_back(confirmed->worker);
  }
  for (Ban& ban : bans) accuse(std::move(ban));
}

void Verifier::reopen(const Run& run, std::int64_t absorbed) {
  for (; !unopened_.empty() && !run.finished(); unopened_.pop_front()) {
    const BatchRow& batch = unopened_.front();
    if (batch.range.end > run.horizon() && batch.range.first > absorbed) return;
    // A match may have been shortened.
    audits_.open(batch,
                 fixtures_of(run, {.first = batch.range.first,
                                   .end = std::min(batch.range.end, run.horizon())}),
                 {});
  }
}

std::vector<PlayedGame> Verifier::stored_games(const Store& store, Range range) const {
  std::vector<PlayedGame> games;
  store.read_games(run_, range, [&](const PlayedGame& game) {
    games.push_back(game);
    return true;
  });
  return games;
}

void Verifier::accuse(Ban ban) {
  ban.reason = fmt::format("in run {}, {}", run_, ban.reason);
  bans_.push_back(std::move(ban));
}

}  // namespace spar
