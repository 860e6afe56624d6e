#pragma once

#include <string_view>
#include <vector>

#include "coordinator/runs/base/run_kind.h"

namespace spar {

std::vector<std::string_view> run_kind_names();
// Throws InputError.
const RunKind& find_run_kind(std::string_view name);

}  // namespace spar
