#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <Eigen/SparseCore>

#include "coordinator/model/analysis.h"
#include "coordinator/model/parameter.h"

namespace spar {

// Which options to move, and how far.
struct ProbePlan {
  struct Option {
    std::size_t parameter = 0;
    double step = 0;
    double share = 0;  // Of the positions, those whose score it is expected to change.
  };

  std::vector<Option> options;
  int least_change = 1;  // These three are as in Analysis.
  int largest_score = 0;
  bool is_trial = false;

  // Roughly.
  [[nodiscard]] double searches_a_position() const;
};

// How an engine's scores responded to one option.
struct Sensitivity {
  int moved = 0;         // Positions whose score changed.
  int proportional = 0;  // Of those, the ones where it changed in proportion to the option.
  // The sizes of the first few slopes of each kind.
  std::vector<float> proportional_slopes;
  std::vector<float> other_slopes;
};

struct Probes {
  std::vector<int> scores;  // For each position; kNoScore unless it is an evaluation in range.
  std::vector<int> movers;  // As in AnalysisResult.
  // How much each score changes for a change of 1 in each parameter: the evaluation's terms. The
  // positions are in blocks, one after another.
  std::vector<Eigen::SparseMatrix<float, Eigen::RowMajor>> slopes;
  std::vector<Sensitivity> sensitivities;  // For each parameter.
};

// Finds an engine's terms by finite differences: it asks for the score of each position at depth 1,
// and again with each option moved either way. The work is cut into analyses of a few seconds each.
class Probing {
 public:
  // `player` has the `parameters` at `values`.
  Probing(Player player, std::span<const Parameter> parameters, std::span<const double> values,
          const ProbePlan& plan, std::vector<Analysis::Position> positions);

  // As in WorkBetweenGames.
  [[nodiscard]] std::span<const Analysis> analyses() const {
    return std::span(analyses_).subspan(absorbed_);
  }
  void absorb(const AnalysisResult& result);
  [[nodiscard]] double share_done() const;

  // Once no analysis is left.
  [[nodiscard]] Probes take() { return std::move(probes_); }

 private:
  // What a variation does to its parameter.
  struct Shift {
    std::size_t parameter = 0;
    std::array<double, 2> by{};
  };

  void add_analyses(Analysis analysis, std::span<const std::shared_ptr<Analysis::Groups>> parts,
                    std::vector<Analysis::Position> positions);
  void add_slope(const Shift& shift, const AnalysisResult::Change& change);

  std::vector<std::vector<Shift>> parts_;  // Each block of positions has an analysis for each.
  int least_change_;
  int largest_score_;
  std::vector<Analysis> analyses_;
  std::size_t absorbed_ = 0;
  std::vector<Eigen::Triplet<float>> block_;
  Probes probes_;
};

}  // namespace spar
