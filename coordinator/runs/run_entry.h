#pragma once

#include "coordinator/model/listing.h"

namespace spar {

// All but the verdict, which the store's listing has.
RunEntry entry_of(const RunStatus& status);

}  // namespace spar
