#pragma once

#include <memory>

#include "coordinator/optimizers/optimizer.h"

namespace spar {

// The optimizer for a tune's method.
std::unique_ptr<Optimizer> make_optimizer(const Config& config);

}  // namespace spar
