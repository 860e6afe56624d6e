#pragma once

#include <string>

namespace spar {

class Coordinator;

// For the queue's thread. In the text format of Prometheus. See docs/cluster.md.
std::string metrics_text(Coordinator& coordinator);

}  // namespace spar
