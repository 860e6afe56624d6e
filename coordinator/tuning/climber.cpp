#include "coordinator/tuning/climber.h"

#include <cmath>

namespace spar {

Box::Box(std::span<const Parameter> parameters)
    : start(parameters.size()),
      min(parameters.size()),
      max(parameters.size()),
      unit(parameters.size()) {
  Eigen::Index i = 0;
  for (const Parameter& parameter : parameters) {
    start[i] = parameter.start;
    min[i] = parameter.min;
    max[i] = parameter.max;
    unit[i++] = parameter.is_integer ? 1 : 0;
  }
}

Values Box::playable(Values values, Random random) const {
  for (Eigen::Index i = 0; i < values.size(); ++i) {
    if (unit[i] > 0) values[i] = std::floor(values[i] + random.fraction());
  }
  values = values.max(min).min(max);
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
