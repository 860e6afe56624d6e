#include "coordinator/queue/trust/audits.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

namespace spar {
namespace {

// How long an audit waits for a proven worker, before the arbiter takes it.
constexpr Duration kLongestNeglect = std::chrono::seconds(5);

// The arbiter has no tablebases, so it can confirm only that a game reached them.
bool is_same_play(const PlayedGame& a, const PlayedGame& b) {
  return a.moves == b.moves && (a.result == b.result || a.ending == kByTablebase) &&
         a.ending == b.ending && a.opening_plies == b.opening_plies && a.scores == b.scores &&
         a.depths == b.depths && a.luck == b.luck;
}

Ban ban_for_game(WorkerId worker, const std::string& name, std::int64_t number) {
  return {.worker = worker,
          .worker_name = name,
          .reason = fmt::format("game {} is not as the coordinator plays it", number)};
}

}  // namespace

void Audits::open(const BatchRow& batch, std::vector<Fixture> fixtures, Instant now) {
  owners_.insert(batch.worker);
  open_[batch.range.first] = {.batch = batch, .fixtures = std::move(fixtures), .opened = now};
}

bool Audits::may_check(WorkerId worker, const Audit& audit) const {
  return worker == kArbiter ||
         (!audit.disagreement && worker != audit.batch.worker && is_proven(worker));
}

std::optional<Assignment> Audits::grant(WorkerId worker, Duration hold, bool is_played_out,
                                        Instant now) {
  if (worker != kArbiter && !is_proven(worker)) return std::nullopt;
  for (auto& [first, audit] : open_) {
    if (now < audit.held_until || !may_check(worker, audit)) continue;
    const bool is_neglected = proven_.empty() || now - audit.opened >= kLongestNeglect;
    if (worker == kArbiter && !audit.disagreement && !is_neglected && !is_played_out) continue;
    audit.held_until = now + (hold * ++audit.grants);
    return Assignment{.range = {.first = first, .end = first + std::ssize(audit.fixtures)},
                      .fixtures = audit.fixtures};
  }
  return std::nullopt;
}

bool Audits::wants(Range range) const { return open_.contains(range.first); }

bool Audits::awaits(WorkerId worker, std::int64_t first) const {
  const auto found = open_.find(first);
  return found != open_.end() && may_check(worker, found->second);
}

Range Audits::within_audit(Range played) const {
  played.end = std::min(played.end, played.first + std::ssize(open_.at(played.first).fixtures));
  return played;
}

Audits::Outcome Audits::compare(const Report& report, std::span<const PlayedGame> stored) {
  auto entry = open_.extract(report.batch.first);
  Audit& audit = entry.mapped();
  const auto games = std::span(report.games).first(stored.size());
  const auto agreed = std::ranges::mismatch(games, stored, is_same_play).in1 - games.begin();

  Outcome outcome;
  if (audit.disagreement && !games.empty()) {
    if (!is_same_play(audit.disagreement->game, games[0]))
      outcome.bans.push_back(
          ban_for_game(audit.disagreement->worker, audit.disagreement->worker_name, entry.key()));
    audit.disagreement.reset();
  }
  entry.key() += agreed;
  audit.fixtures.erase(audit.fixtures.begin(), audit.fixtures.begin() + agreed);
  audit.held_until = {};
  if (audit.fixtures.empty()) {
    outcome.confirmed = audit.batch;
    prove(audit.batch.worker);
    owners_.erase(owners_.find(audit.batch.worker));
    return outcome;
  }
  if (agreed < std::ssize(games) && report.worker == kArbiter) {
    outcome.bans.push_back(ban_for_game(audit.batch.worker, audit.batch.worker_name, entry.key()));
  } else if (agreed < std::ssize(games)) {
    spdlog::warn("workers {} and {} disagree about game {}; the coordinator will play it",
                 audit.batch.worker_name, report.worker_name, entry.key());
    audit.disagreement = {
        .worker = report.worker, .worker_name = report.worker_name, .game = games[agreed]};
  }
  open_.insert(std::move(entry));
  return outcome;
}

}  // namespace spar
