#pragma once

#include <optional>
#include <span>
#include <string>

#include "coordinator/model/analysis.h"
#include "coordinator/model/step.h"
#include "engine/base/interface.h"

namespace spar {

// What a run or its optimizer may wait for before it takes its next game: analyses by the workers,
// or a step that a job computes. Games below its horizon are played meanwhile, and wait their turn.
// So it sees everything in one order, however long each part took.
class WorkBetweenGames : public Interface {
 public:
  // Those that it waits for. It takes the result of the first, and the rest keep their order.
  [[nodiscard]] virtual std::span<const Analysis> analyses() const { return {}; }
  virtual void absorb_analysis(const AnalysisResult& /*result*/) {}

  // A stored step is adopted without its job. That would cost time, and on another processor could
  // give other values than those that played the stored games.
  [[nodiscard]] virtual bool needs_step() const { return false; }
  [[nodiscard]] virtual StepJob step_job() const { return nullptr; }
  virtual void adopt(const Step& /*step*/) {}

  // Why it cannot go on, if it cannot.
  [[nodiscard]] virtual std::optional<std::string> failure() const { return std::nullopt; }

  [[nodiscard]] bool is_waiting() const { return needs_step() || !analyses().empty() || failure(); }
};

}  // namespace spar
