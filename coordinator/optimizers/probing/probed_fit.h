#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "coordinator/model/step.h"
#include "coordinator/optimizers/probing/probing.h"
#include "coordinator/optimizers/regression/samples.h"

namespace spar {

// An option that moves the evaluation.
struct ProbedTerm {
  std::size_t parameter = 0;
  double unit = 1;  // As in Survey.
  double min = 0;
  double max = 0;
};

// The positions that were probed together.
struct ProbedRound {
  std::vector<double> values;  // Of the parameters, at the time.
  Probes probes;
  std::vector<Label> labels;
  double age = 0;  // When it ended, in games or positions since the first.

  // Whether nearly every score is just the sum of those terms, with no other part.
  [[nodiscard]] bool is_made_of(std::span<const ProbedTerm> terms) const;
};

// Fits an external engine's options to all rounds so far. A score and its slopes predict the score
// under other values too, so no position is probed twice.
struct ProbedFit {
  std::vector<std::shared_ptr<const ProbedRound>> rounds;
  std::vector<ProbedTerm> terms;
  std::vector<double> values;  // Of all parameters, now.
  std::vector<double> anchor;  // What they are pulled toward. Those that are no terms go there.
  double scale = 0;            // As in Step.
  double reach = 1;            // The share of the way from the anchor to the fit that is taken.
  bool follows_moves = false;  // Whether the probes searched only the moves that were played.
  // Where the terms make up all of the score, any multiple of them predicts results equally well.
  // But the margins of a search suit one size of score, so the scale then stays the anchor's.
  bool holds_scale = false;

  // A StepJob, but for its `games`.
  [[nodiscard]] Step operator()() const;
};

}  // namespace spar
