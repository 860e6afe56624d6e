#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "coordinator/schedule/leases.h"
#include "engine/game/game_info.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// Why a worker may not play `game`, if it may not.
std::optional<std::string> reason_to_refuse(const v1::Worker& worker, const GameInfo& game);

// The workers that have been heard from lately.
class Roster {
 public:
  void hear(const v1::Worker& worker, Instant now);
  void remove(WorkerId worker);
  // Forgets those that have been silent for as long as a lease lasts.
  void expire(Instant now);

  // Notes that a worker has played games, or has said that it cannot.
  void credit(WorkerId worker) { credited_.insert(worker); }
  void give_up_on(WorkerId worker) { given_up_.insert(worker); }
  // Whether one that has not given up has played games, or is here to try.
  [[nodiscard]] bool has_hope() const;

  [[nodiscard]] bool empty() const { return members_.empty(); }
  [[nodiscard]] std::int64_t cores() const { return cores_; }

 private:
  struct Member {
    std::string name;
    std::int64_t cores = 0;
    Instant heard;
  };

  std::map<WorkerId, Member> members_;
  std::set<WorkerId> credited_;
  std::set<WorkerId> given_up_;
  std::int64_t cores_ = 0;
};

}  // namespace spar
