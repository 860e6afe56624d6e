#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "coordinator/stats/pairs.h"
#include "coordinator/store/store.h"

namespace spar {

// Where games cannot be repeated, a bad worker shows only by being unlike the others.
class Outliers {
 public:
  // In standard deviations, as in Fishtest. Chance will not reach it, however often it is tried.
  static constexpr double kThreshold = 7;

  // Only in a match do the players stay the same, so that results can be compared.
  explicit Outliers(bool compares_results) : compares_results_(compares_results) {}

  // Counts a batch's games. Returns a worker that now stands out, with no run set.
  std::optional<Ban> add(const BatchRow& batch, std::span<const PlayedGame> games);

 private:
  struct Faults {
    std::int64_t games = 0;
    std::int64_t crashes = 0;  // With hangs and illegal moves.
    std::int64_t time_losses = 0;
  };

  struct Pairing {
    Pairs all{};
    std::map<WorkerId, Pairs> by_worker;
  };

  [[nodiscard]] std::optional<std::string> too_many_faults(const Faults& own) const;
  [[nodiscard]] std::optional<Ban> odd_one_out(const Pairing& pairing, WorkerId latest) const;

  bool compares_results_;
  std::map<WorkerId, std::string> names_;
  Faults all_faults_;
  std::map<WorkerId, Faults> faults_;
  std::map<std::pair<std::string, std::string>, Pairing> pairings_;
};

}  // namespace spar
