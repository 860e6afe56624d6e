#pragma once

#include <string>

#include "coordinator/store/store.h"

namespace spar {

// The dashboard's views of one run, as an HTML file that needs nothing else. It holds the run's
// last games and its faults, and as much of its openings as keeps it small enough to send.
std::string report_html(const Store& store, const RunRow& row, bool has_writer);

}  // namespace spar
