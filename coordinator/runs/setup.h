#pragma once

#include "coordinator/model/setup.h"
#include "coordinator/views/json.h"

namespace spar {

// From a resolved config of any release, and what workers have said of its builds.
Setup read_setup(const Json& resolved, const BuildRecords& builds);

}  // namespace spar
