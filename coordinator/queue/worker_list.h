#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "coordinator/model/summary.h"
#include "coordinator/model/worker_info.h"
#include "coordinator/queue/rate_meter.h"

namespace spar {

// The workers that have been heard from lately.
class WorkerList {
 public:
  struct Member {
    WorkerInfo info;
    Instant heard;
    std::int64_t games = 0;  // That it has reported.
    RateMeter meter;
    std::string building;            // Empty if it is not.
    std::uint64_t building_for = 0;  // That run's key.
  };

  // Null if it has not joined.
  Member* find(WorkerId worker);
  Member& add(WorkerInfo worker);
  void remove(WorkerId worker);
  // Measures their rates, and forgets those that have been silent for as long as a lease lasts.
  void tick(Instant now);

  [[nodiscard]] const std::map<WorkerId, Member>& members() const { return members_; }
  [[nodiscard]] std::int64_t cores() const { return cores_; }
  // The first few.
  [[nodiscard]] std::vector<BuildUnderWay> building_for(std::uint64_t run_key) const;

 private:
  std::map<WorkerId, Member> members_;
  std::int64_t cores_ = 0;
  Instant expired_;
  Instant measured_;
};

}  // namespace spar
