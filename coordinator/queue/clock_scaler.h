#pragma once

#include <cstdint>

#include "coordinator/store/store.h"

namespace spar {

inline constexpr double kLeastClockScale = 0.1;
inline constexpr double kMostClockScale = 10;

// Stretches a run's clocks on slower workers, so that games have about one depth everywhere. Unless
// the config names a speed, the reference is the processor of the first worker.
class ClockScaler {
 public:
  // The store must outlive this.
  ClockScaler(Store& store, std::int64_t run, const Config& config);

  // To two decimals. `bench` is the speed of the run's yardstick on that worker, or 0 for none.
  double scale_for(const Speed& worker, std::int64_t bench);

 private:
  // The built-in engine's speed is in processor time, which load hardly changes. So workers with
  // the reference processor play the clock as written, and the reference follows their mean.
  double by_built_in_engine(const Speed& worker);
  // A bench is slower on a busy machine. The reference is the best that its processor has done, so
  // a start under load shortens no later clock.
  double by_bench(const Speed& worker);

  // Whether it has the reference processor. The first worker does.
  bool is_reference(const Speed& worker);
  void move_reference(std::int64_t nodes_per_second);
  // It is 1 within `tolerance`, on a logarithmic scale.
  [[nodiscard]] double ratio_to(const Speed& worker, double tolerance) const;

  Store* store_;
  std::int64_t run_;
  bool is_on_;
  bool is_given_;
  Speed reference_;
  std::int64_t stored_;  // Its nodes a second, as the store has them.
};

}  // namespace spar
