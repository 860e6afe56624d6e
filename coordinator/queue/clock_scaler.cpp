#include "coordinator/queue/clock_scaler.h"

namespace spar {

// Two measurements on one machine differ by this much.
constexpr double kUsualSpeedError = 0.1;

ClockScaler::ClockScaler(Store& store, std::int64_t run, const Config& config)
    : store_(&store),
      run_(run),
      is_on_(config.scales_clocks && config.is_timed()),
      is_given_(config.speed > 0),
      reference_(is_given_ ? Speed{.nodes_per_second = config.speed} : store.reference_speed(run)),
      stored_(reference_.nodes_per_second) {}

double ClockScaler::scale_for(const Speed& worker, std::int64_t bench) {
  if (!is_on_) return 1;
  if (bench > 0) return by_bench({.processor = worker.processor, .nodes_per_second = bench});
  return worker.nodes_per_second > 0 ? by_built_in_engine(worker) : 1;
}

double ClockScaler::by_built_in_engine(const Speed& worker) {
  if (!is_reference(worker)) return ratio_to(worker, kUsualSpeedError);
  move_reference(reference_.nodes_per_second +
                 ((worker.nodes_per_second - reference_.nodes_per_second) / 16));
  return 1;
}

double ClockScaler::by_bench(const Speed& worker) {
  if (!is_reference(worker)) return ratio_to(worker, kUsualSpeedError);
  move_reference(std::max(reference_.nodes_per_second, worker.nodes_per_second));
  // The best of many measurements is itself high.
  return ratio_to(worker, 2 * kUsualSpeedError);
}

bool ClockScaler::is_reference(const Speed& worker) {
  if (is_given_) return false;
  if (reference_.processor.empty()) {
    reference_ = worker;
    stored_ = 0;
  }
  return reference_.processor == worker.processor;
}

void ClockScaler::move_reference(std::int64_t nodes_per_second) {
  reference_.nodes_per_second = nodes_per_second;
  if (std::abs(nodes_per_second - stored_) <= stored_ / 20) return;
  store_->transact([&] { store_->set_reference_speed(run_, reference_); });
  stored_ = nodes_per_second;
}

double ClockScaler::ratio_to(const Speed& worker, double tolerance) const {
  const double scale = static_cast<double>(reference_.nodes_per_second) /
                       static_cast<double>(worker.nodes_per_second);
  if (std::abs(std::log(scale)) < tolerance) return 1;
  return std::round(100 * std::clamp(scale, kLeastClockScale, kMostClockScale)) / 100;
}

}  // namespace spar
