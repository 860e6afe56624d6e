#pragma once

#include <string>
#include <string_view>

namespace spar {

// Between two texts that have the same number of lines, as `git apply` and `patch -p1` read it.
// Empty if they are equal.
std::string unified_diff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace spar
