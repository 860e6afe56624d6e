#include "coordinator/runs/fault_counts.h"

#include <nlohmann/json.hpp>

namespace spar {

Json FaultCounts::summary() const { return {{"faults", total_}, {"faults_by_player", by_player_}}; }

}  // namespace spar
