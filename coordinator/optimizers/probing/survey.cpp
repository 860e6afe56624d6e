#include "coordinator/optimizers/probing/survey.h"

#include <algorithm>
#include <cmath>

#include "engine/search/score.h"

namespace spar {
namespace {

// The first two stages move no option. The second scores every third position of the first again.
constexpr int kPlainStages = 2;
constexpr std::size_t kStride = 3;
constexpr int kMostStages = kPlainStages + 5;
constexpr double kWidening = 8;  // Of a step that has changed no score.
constexpr std::int64_t kLeastEvidence = 3;

template <class Number>
Number quantile_of(std::vector<Number> numbers, std::size_t percent) {
  const auto found = numbers.begin() + (numbers.size() * percent / 100);
  std::ranges::nth_element(numbers, found);
  return *found;
}

double median_of(const auto& numbers) { return quantile_of(numbers, 50); }

// The nearest step that leaves room for two other values, wherever in its range the parameter is.
double fitting_step(const Parameter& parameter, double step) {
  const double range = parameter.max - parameter.min;
  if (parameter.is_held || (parameter.is_integer && range < 2)) return 0;
  if (parameter.is_integer) return std::max(std::floor(std::min(step + 0.5, range / 4)), 1.0);
  // Parameter::text has eight digits.
  const double finest = 1e-6 * std::max(std::abs(parameter.min), std::abs(parameter.max));
  return std::min(std::max(step, finest), range / 4);
}

}  // namespace

Survey::Survey(std::vector<Parameter> parameters)
    : parameters_(std::move(parameters)), options_(parameters_.size()) {}

std::vector<Analysis::Position> Survey::positions(const Samples& samples) const {
  constexpr std::size_t kMost = 1000;
  const std::size_t wanted =
      stages_ < kPlainStages ? kMost : std::clamp<std::size_t>(20'000 / options_.size(), 96, kMost);
  auto chosen = spread_positions(samples, is_complete_ ? samples.size() : wanted);
  if (!is_complete_ && stages_ == 1) {
    for (std::size_t i = 0; i * kStride < chosen.size(); ++i) chosen[i] = chosen[i * kStride];
    chosen.resize((chosen.size() + kStride - 1) / kStride);
  }
  return chosen;
}

// Small enough that the best move seldom changes, and large enough to stand out from rounding and
// noise.
double Survey::wanted_change() const { return std::max({8.0, scale_ / 20, 4.0 * noise_}); }

bool Survey::is_planned(const Option& option) const {
  return option.step > 0 && (is_complete_ || !option.is_settled);
}

ProbePlan Survey::plan() const {
  constexpr double kLargestLogit = 4;
  ProbePlan plan{.least_change = std::max(static_cast<int>(wanted_change() / 6), (noise_ / 2) + 1),
                 .largest_score = kMaxEvaluation};
  if (has_scores())
    plan.largest_score = static_cast<int>(std::min<double>(kLargestLogit * scale_, kMaxEvaluation));
  for (std::size_t i = 0; i < options_.size(); ++i) {
    const Option& option = options_[i];
    if (!is_planned(option)) continue;
    const double share =
        static_cast<double>(option.moved + 1) / static_cast<double>(option.positions + 1);
    plan.options.push_back({.parameter = i, .step = option.step, .share = share});
  }
  return plan;
}

void Survey::learn(const Probes& probes) {
  const auto positions = std::ssize(probes.scores) - std::ranges::count(probes.scores, kNoScore);
  for (std::size_t i = 0; i < options_.size(); ++i) {
    if (is_planned(options_[i])) learn(i, probes.sensitivities[i], positions);
  }
  if (is_complete_) return;
  if (++stages_ == 1) {
    guess_scale(probes);
  } else if (stages_ == kPlainStages) {
    measure_noise(probes);
  } else if (stages_ == kMostStages || plan().options.empty()) {
    complete();
  }
}

void Survey::guess_scale(const Probes& probes) {
  first_scores_ = probes.scores;
  std::vector<int> sizes;
  for (const int score : probes.scores) {
    if (score != kNoScore) sizes.push_back(std::abs(score));
  }
  if (!sizes.empty()) scale_ = std::max(median_of(sizes), kLeastScale);
}

// Histories and hash tables carry over from one search to the next.
void Survey::measure_noise(const Probes& probes) {
  std::vector<int> differences{0};
  for (std::size_t i = 0; i < probes.scores.size(); ++i) {
    const int first = first_scores_[i * kStride];
    if (first != kNoScore && probes.scores[i] != kNoScore)
      differences.push_back(std::abs(probes.scores[i] - first));
  }
  noise_ = quantile_of(differences, 90);
  for (std::size_t i = 0; i < options_.size(); ++i) {
    const Parameter& parameter = parameters_[i];
    options_[i].step = fitting_step(
        parameter, parameter.is_integer ? wanted_change() : (parameter.max - parameter.min) / 64);
  }
}

void Survey::learn(std::size_t parameter, const Sensitivity& sensitivity, std::int64_t positions) {
  Option& option = options_[parameter];
  if (!is_complete_) option.positions = option.moved = option.proportional = 0;
  option.positions += positions;
  option.moved += sensitivity.moved;
  option.proportional += sensitivity.proportional;

  const double before = option.step;
  double step = before;
  if (sensitivity.proportional >= (option.slope && is_complete_ ? kLeastEvidence : 1)) {
    option.slope = median_of(sensitivity.proportional_slopes);
    step = wanted_change() / *option.slope;
  } else if (!is_complete_) {
    // A step that is far too long changes most best moves.
    const bool is_felt = sensitivity.moved >= kLeastEvidence &&
                         median_of(sensitivity.other_slopes) * before > wanted_change();
    step = is_felt ? wanted_change() / median_of(sensitivity.other_slopes) : kWidening * before;
  }
  option.step = fitting_step(parameters_[parameter], step);
  option.is_settled = option.step < 2 * before && before < 2 * option.step;
}

// An option that has changed no score may yet do so in a rare position, and is then likely to be
// on the scale of the other terms.
void Survey::complete() {
  is_complete_ = true;
  std::vector<double> steps;
  for (std::size_t i = 0; i < options_.size(); ++i) {
    if (is_term(i)) steps.push_back(options_[i].step);
  }
  const double usual = steps.empty() ? wanted_change() : median_of(steps);
  for (std::size_t i = 0; i < options_.size(); ++i) {
    if (!options_[i].slope)
      options_[i] = {.step = fitting_step(parameters_[i], usual),
                     .positions = options_[i].positions};
  }
}

bool Survey::is_term(std::size_t parameter) const {
  const Option& option = options_[parameter];
  return option.proportional >= kLeastEvidence && 3 * option.proportional >= option.moved;
}

double Survey::unit(std::size_t parameter) const {
  return wanted_change() / options_[parameter].slope.value_or(1);
}

}  // namespace spar
