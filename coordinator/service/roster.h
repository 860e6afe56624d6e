#pragma once

#include <cstdint>
#include <map>

#include "coordinator/json.h"
#include "coordinator/schedule/rate_meter.h"
#include "coordinator/schedule/worker_info.h"
#include "engine/game/game_info.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

class Queue;

// The workers that have been heard from lately.
class Roster {
 public:
  struct Member {
    WorkerInfo info;
    Instant heard;
    std::int64_t games = 0;   // That it has reported.
    std::int64_t faults = 0;  // Those of them that were lost by one.
    RateMeter meter;
  };

  // Throws Refusal if it speaks another protocol, or would play other games than the coordinator.
  // With `only_game` it must be able to play that, and its other games do not matter.
  Member& hear(const v1::Worker& worker, const GameInfo* only_game, Instant now);
  void remove(WorkerId worker);
  // Forgets those that have been silent for as long as a lease lasts.
  void expire(Instant now);
  void measure_rates(Instant now);

  [[nodiscard]] const std::map<WorkerId, Member>& members() const { return members_; }
  [[nodiscard]] std::int64_t cores() const { return cores_; }
  // The field `workers` of a status.
  [[nodiscard]] Json summary(const Queue& queue) const;

 private:
  std::map<WorkerId, Member> members_;
  std::int64_t cores_ = 0;
  Instant expired_;
  Instant measured_;
};

}  // namespace spar
