// Times the fit of 2,000 options to 200,000 made-up positions, each with 150 terms, and prints it
// beside the time of one dense Cholesky factorisation of that size.
#include <sys/resource.h>

#include <Eigen/Cholesky>
#include <fmt/core.h>

#include "coordinator/optimizers/probing/probed_fit.h"

namespace spar {
namespace {

constexpr int kOptions = 2000;
constexpr int kBlocks = 200;
constexpr int kBlockSize = 1000;

// The results follow `truth`, and the engine's options are all 0.
ProbedRound made_up_round(const Eigen::VectorXd& truth) {
  Random random(1);
  ProbedRound round{.values = std::vector<double>(kOptions), .age = 1};
  for (int block = 0; block < kBlocks; ++block) {
    auto& slopes = round.probes.slopes.emplace_back(kBlockSize, kOptions);
    for (int row = 0; row < kBlockSize; ++row) {
      const int score = random.below(401) - 200;
      double true_score = score;
      slopes.startVec(row);
      for (int option = random.below(26); option < kOptions; option += 1 + random.below(26))
        true_score +=
            truth[option] * (slopes.insertBack(row, option) = random.below(2) == 0 ? 1 : -1);
      const bool wins = random.fraction() < 1 / (1 + std::exp(-true_score / 150));
      round.probes.scores.push_back(score);
      round.labels.push_back({.result = wins ? 1.0 : 0.0, .group = random.next()});
    }
    slopes.finalize();
  }
  return round;
}

void time_fit() {
  const Eigen::VectorXd truth = Eigen::VectorXd::LinSpaced(kOptions, -20, 20);
  ProbedFit fit{.rounds = {std::make_shared<ProbedRound>(made_up_round(truth))},
                .values = std::vector<double>(kOptions),
                .anchor = std::vector<double>(kOptions),
                .scale = 100};
  for (std::size_t i = 0; i < kOptions; ++i)
    fit.terms.push_back({.parameter = i, .unit = 8, .min = -20, .max = 20});

  const Instant start = steady_now();
  const Step step = fit();
  const Instant fitted = steady_now();
  const Eigen::MatrixXd factor =
      Eigen::MatrixXd(Eigen::MatrixXd::Identity(kOptions, kOptions).array() + 1).llt().matrixL();
  const double factoring = seconds(steady_now() - fitted);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print(
      "{:.1f} s, or {:.0f} factorisations of order {}; {} MB at the peak; {:.0f}% of the error is "
      "left\n",
      seconds(fitted - start), seconds(fitted - start) / factoring, factor.rows(),
      usage.ru_maxrss / 1024,  // NOLINT(*-union-access)
      100 * (Eigen::VectorXd::Map(step.weights.data(), kOptions) - truth).norm() / truth.norm());
}

}  // namespace
}  // namespace spar

int main() { spar::time_fit(); }  // NOLINT(*-exception-escape)
