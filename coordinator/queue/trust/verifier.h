#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "coordinator/queue/trust/audits.h"
#include "coordinator/queue/trust/outliers.h"
#include "coordinator/runs/base/run.h"

namespace spar {

struct TrustPolicy {
  double audit_share = 0.01;           // Of a proven worker's batches; 0 audits none at all.
  std::optional<WorkerId> own_worker;  // In the coordinator's process, and so above suspicion.
  std::uint64_t seed = 0;              // Of the samples, which workers must not foresee.
};

// All the checks on the games of one run: legality, then audits if the games are repeatable, and
// comparison with other workers if not. It only names wrong workers; the caller bars them.
class Verifier {
 public:
  // `stored` are the run's batches so far.
  Verifier(const Store& store, std::int64_t run, std::shared_ptr<const Config> config,
           const TrustPolicy& policy, std::span<const BatchRow> stored);

  // For games that have arrived, with their fixtures. Returns the row to store them under, or
  // nothing if they are illegal.
  std::optional<BatchRow> receive(const Report& report, std::span<const PlayedGame> games,
                                  std::vector<Fixture> fixtures, Instant now);
  // For any report, which may be a second play of stored games.
  void compare(Store& store, const Report& report);

  // Opens the audits that an earlier start left, as far as `run` can give their fixtures now. Call
  // it before each game is absorbed.
  void reopen(const Run& run, std::int64_t absorbed);

  // Names a worker to be barred from this run alone.
  void exclude(Ban ban);

  [[nodiscard]] Audits& audits() { return audits_; }
  [[nodiscard]] bool is_satisfied() const { return audits_.empty() && bans_.empty(); }
  std::vector<Ban> take_bans() { return std::exchange(bans_, {}); }
  // The first player of each batch that has been confirmed.
  std::vector<WorkerId> take_confirmed() { return std::exchange(confirmed_, {}); }

 private:
  [[nodiscard]] std::vector<PlayedGame> stored_games(const Store& store, Range range) const;
  bool is_due_for_audit(WorkerId worker);
  bool are_legal(const Report& report, std::span<const PlayedGame> games,
                 std::span<const Fixture> fixtures, Instant now);
  bool is_due_for_redraw(Instant now);
  void look_for_outlier(const BatchRow& batch, std::span<const PlayedGame> games);
  void accuse(Ban ban);

  std::int64_t run_;
  std::shared_ptr<const Config> config_;
  TrustPolicy policy_;
  std::unique_ptr<Game> game_;
  Random random_;
  Audits audits_;
  std::deque<BatchRow> unopened_;
  Outliers outliers_;
  Instant replayed_until_;
  Instant next_redraw_;
  std::vector<Ban> bans_;
  std::vector<WorkerId> confirmed_;
};

}  // namespace spar
