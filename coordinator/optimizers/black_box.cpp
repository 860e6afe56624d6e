#include "coordinator/optimizers/black_box.h"

namespace spar {

Box::Box(std::span<const Parameter> parameters)
    : start(parameters.size()),
      min(parameters.size()),
      max(parameters.size()),
      lowest(parameters.size()),
      highest(parameters.size()),
      unit(parameters.size()) {
  Eigen::Index i = 0;
  for (const Parameter& parameter : parameters) {
    start[i] = parameter.start;
    min[i] = parameter.min;
    max[i] = parameter.max;
    const bool has_one_bound = parameter.has_guessed_min != parameter.has_guessed_max;
    lowest[i] = has_one_bound && parameter.has_guessed_min ? -kMaxWeight : parameter.min;
    highest[i] = has_one_bound && parameter.has_guessed_max ? kMaxWeight : parameter.max;
    unit[i++] = parameter.is_integer ? 1 : 0;
  }
}

Values Box::playable(Values values, Random random) const {
  for (Eigen::Index i = 0; i < values.size(); ++i) {
    if (unit[i] > 0) values[i] = std::floor(values[i] + random.fraction());
  }
  values = values.max(lowest).min(highest);
  return values;
}

Values random_signs(Eigen::Index size, Random& random) {
  Values signs(size);
  std::uint64_t bits = 0;
  for (Eigen::Index i = 0; i < size; ++i, bits >>= 1) {
    if (i % 64 == 0) bits = random.next();
    signs[i] = (2 * static_cast<int>(bits & 1)) - 1;
  }
  return signs;
}

}  // namespace spar
