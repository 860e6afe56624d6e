#pragma once

#include <string>

namespace spar {

class Dispatcher;

// In the text format of Prometheus. See docs/cluster.md.
std::string metrics_text(const Dispatcher& dispatcher);

}  // namespace spar
