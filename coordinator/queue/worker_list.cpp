#include "coordinator/queue/worker_list.h"

#include <spdlog/spdlog.h>

#include "coordinator/queue/leases.h"
#include "coordinator/views/figures.h"

namespace spar {

WorkerList::Member* WorkerList::find(WorkerId worker) {
  const auto found = members_.find(worker);
  return found == members_.end() ? nullptr : &found->second;
}

WorkerList::Member& WorkerList::add(WorkerInfo worker) {
  cores_ += worker.cores;
  spdlog::info("worker {} joined with {}", worker.name, counted(worker.cores, "core"));
  Member& member = members_[worker.id];
  member.info = std::move(worker);
  return member;
}

void WorkerList::remove(WorkerId worker) {
  if (const auto member = members_.extract(worker)) cores_ -= member.mapped().info.cores;
}

std::vector<BuildUnderWay> WorkerList::building_for(std::uint64_t run_key) const {
  constexpr std::size_t kMostListed = 10;
  std::vector<BuildUnderWay> builds;
  for (const auto& [id, member] : members_) {
    if (member.building_for == run_key && !member.building.empty() && builds.size() < kMostListed)
      builds.push_back({.worker = member.info.name, .build = member.building});
  }
  return builds;
}

void WorkerList::tick(Instant now) {
  if (now - expired_ < std::chrono::milliseconds(100)) return;
  expired_ = now;
  std::erase_if(members_, [&](const auto& entry) {
    const Member& member = entry.second;
    if (now - member.heard < kLeaseTime) return false;
    spdlog::warn("worker {} has gone silent; its games go to others", member.info.name);
    cores_ -= member.info.cores;
    return true;
  });
  if (now - measured_ < std::chrono::seconds(1)) return;
  measured_ = now;
  for (auto& [id, member] : members_) member.meter.note(member.games, now);
}

}  // namespace spar
