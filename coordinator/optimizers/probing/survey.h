#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "coordinator/optimizers/probing/probing.h"
#include "coordinator/optimizers/regression/samples.h"

namespace spar {

inline constexpr double kLeastScale = 100;  // That an engine is taken to have, before any fit.

// What probes have shown about an engine: the scale and noise of its scores, which options are
// terms of its evaluation, and how far to move each. It begins with a few stages on a small set of
// positions, and goes on learning from every later probe.
class Survey {
 public:
  explicit Survey(std::vector<Parameter> parameters);

  // Whether those first stages are over.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

  // What to probe next: during those stages a few of the samples, and then all.
  [[nodiscard]] std::vector<Analysis::Position> positions(const Samples& samples) const;
  [[nodiscard]] ProbePlan plan() const;
  // Takes what came of the last plan.
  void learn(const Probes& probes);

  // False if the engine has given no score at depth 1.
  [[nodiscard]] bool has_scores() const { return scale_ > 0; }
  // As in Step; a guess, until it is set.
  [[nodiscard]] double scale() const { return scale_; }
  void set_scale(double scale) { scale_ = scale; }

  // A term changes scores in proportion. An option of the search changes none, or makes them jump.
  [[nodiscard]] bool is_term(std::size_t parameter) const;
  // How far a term must move for a small change of the scores that it changes at all.
  [[nodiscard]] double unit(std::size_t parameter) const;

 private:
  struct Option {
    double step = 0;  // 0 if it cannot be probed.
    bool is_settled = false;
    std::optional<double> slope;  // Its typical size, where there is one.
    // As in Sensitivity, over so many positions.
    std::int64_t positions = 0;
    std::int64_t moved = 0;
    std::int64_t proportional = 0;
  };

  [[nodiscard]] double wanted_change() const;
  [[nodiscard]] bool is_planned(const Option& option) const;
  void guess_scale(const Probes& probes);
  void measure_noise(const Probes& probes);
  void learn(std::size_t parameter, const Sensitivity& sensitivity, std::int64_t positions);
  void complete();

  std::vector<Parameter> parameters_;
  std::vector<Option> options_;
  int stages_ = 0;
  bool is_complete_ = false;
  double scale_ = 0;
  std::vector<int> first_scores_;
  int noise_ = 0;  // Seldom does a score differ by more when it is asked for again.
};

}  // namespace spar
