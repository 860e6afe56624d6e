#pragma once

#include <optional>
#include <vector>

#include "coordinator/optimizers/probing/probing.h"
#include "coordinator/optimizers/regression/samples.h"

namespace spar {

// Finds out whether an engine obeys `go searchmoves`. If so, a probe can follow the move that was
// played, and so evaluates a position that the game really reached. Otherwise it gets the best
// move at depth 1, whose merit the game's result says less about.
class MoveTrial {
 public:
  // Whether these are the first samples that have moves.
  [[nodiscard]] bool is_due(const Samples& samples) const;
  [[nodiscard]] static ProbePlan plan();
  [[nodiscard]] static std::vector<Analysis::Position> positions(const Samples& samples);
  // Takes what came of that plan.
  void learn(const Probes& probes);

  [[nodiscard]] std::optional<bool> verdict() const { return is_passed_; }
  [[nodiscard]] bool is_passed() const { return is_passed_.value_or(false); }

 private:
  std::optional<bool> is_passed_;
};

}  // namespace spar
