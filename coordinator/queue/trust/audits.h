#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "coordinator/model/batch.h"
#include "coordinator/store/store.h"

namespace spar {

// The coordinator's own player, whose word is final.
inline constexpr WorkerId kArbiter = 0;

// The stored batches of a repeatable run that are being played a second time.
//
// Only the arbiter and proven workers may confirm a batch, and a worker is proven once a batch of
// its own is confirmed. So all trust goes back to the coordinator, and workers that are wrong alike
// cannot vouch for each other. If the second player disagrees, the arbiter plays a third time.
class Audits {
 public:
  struct Outcome {
    std::optional<BatchRow> confirmed;
    std::vector<Ban> bans;
  };

  void prove(WorkerId worker) { proven_.insert(worker); }
  [[nodiscard]] bool is_proven(WorkerId worker) const { return proven_.contains(worker); }
  [[nodiscard]] std::size_t open_for(WorkerId owner) const { return owners_.count(owner); }
  [[nodiscard]] bool empty() const { return open_.empty(); }

  // `fixtures` are those of the batch's first games, and are what will be played again.
  void open(const BatchRow& batch, std::vector<Fixture> fixtures, Instant now);

  // Games that `worker` may check, which nobody else is offered for a time that begins at `hold`.
  // The arbiter takes what only it can settle or nobody else has taken, and anything if the run
  // `is_played_out`.
  std::optional<Assignment> grant(WorkerId worker, Duration hold, bool is_played_out, Instant now);
  [[nodiscard]] bool wants(Range range) const;

  // Whether `worker` may check games from `first` on, and they are what an audit waits for.
  [[nodiscard]] bool awaits(WorkerId worker, std::int64_t first) const;
  // These two are for games that are awaited. `stored` are those within the audit, as their first
  // player had them.
  [[nodiscard]] Range within_audit(Range played) const;
  Outcome compare(const Report& report, std::span<const PlayedGame> stored);

 private:
  struct Disagreement {
    WorkerId worker = 0;
    std::string worker_name;
    PlayedGame game;
  };

  struct Audit {
    BatchRow batch;
    std::vector<Fixture> fixtures;  // Of the games that are not yet confirmed.
    Instant opened;
    Instant held_until;
    int grants = 0;
    std::optional<Disagreement> disagreement;  // About the first of those games.
  };

  [[nodiscard]] bool may_check(WorkerId worker, const Audit& audit) const;

  std::map<std::int64_t, Audit> open_;  // By the first game that is not yet confirmed.
  std::multiset<WorkerId> owners_;
  std::set<WorkerId> proven_;
};

}  // namespace spar
