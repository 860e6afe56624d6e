#pragma once

#include <cstdint>
#include <string>

namespace spar {

// How fast a core is, as in coordinator.proto.
struct Speed {
  std::string processor;
  std::int64_t nodes_per_second = 0;  // 0 if it was not measured.
};

}  // namespace spar
