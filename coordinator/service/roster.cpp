#include "coordinator/service/roster.h"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "coordinator/schedule/queue.h"
#include "coordinator/service/refusal.h"
#include "coordinator/trust/audits.h"
#include "engine/input/words.h"
#include "engine/registry.h"
#include "engine/self_play.h"
#include "proto/protocol_version.h"

namespace spar {
namespace {

[[noreturn]] void refuse(const v1::Worker& worker, const std::string& reason) {
  spdlog::warn("refused worker {}: {}", quote(worker.name()), reason);
  throw Refusal(grpc::StatusCode::FAILED_PRECONDITION, reason);
}

WorkerInfo read_worker(const v1::Worker& worker, const GameInfo* only_game) {
  constexpr std::size_t kLongestName = 100;
  if (worker.protocol_version() != kProtocolVersion) {
    refuse(worker, fmt::format("it speaks protocol version {}, and the coordinator {}",
                               worker.protocol_version(), kProtocolVersion));
  }
  if (worker.name().size() > kLongestName || !is_plain_text(worker.name()))
    refuse(worker, "its name is not a short line of text");
  if (worker.id() == kArbiter) refuse(worker, "it has no id");

  WorkerInfo info{.id = worker.id(),
                  .name = worker.name(),
                  .cores = std::clamp(worker.cores(), 1U, 4096U),
                  .speed = static_cast<std::int64_t>(
                      std::min<std::uint64_t>(worker.nodes_per_second(), 1ULL << 40))};
  for (const GameInfo& game : all_games()) {
    if (only_game != nullptr && only_game->name != game.name) continue;
    const auto signature = worker.engine_signatures().find(std::string(game.name));
    if (signature == worker.engine_signatures().end()) {
      if (only_game == nullptr) continue;
      refuse(worker,
             fmt::format("it cannot play {}; run the same version of spar on both", game.name));
    }
    if (signature->second != engine_signature(game)) {
      refuse(worker, fmt::format("its {} engine has the signature {:016x}, and the coordinator's "
                                 "{:016x}; run the same version of spar on both",
                                 game.name, signature->second, engine_signature(game)));
    }
    info.games.emplace(game.name);
  }
  return info;
}

}  // namespace

Roster::Member& Roster::hear(const v1::Worker& worker, const GameInfo* only_game, Instant now) {
  auto entry = members_.find(worker.id());
  if (entry == members_.end()) {
    entry = members_.emplace(worker.id(), Member{.info = read_worker(worker, only_game)}).first;
    const WorkerInfo& info = entry->second.info;
    cores_ += info.cores;
    spdlog::info("worker {} joined with {} {}", info.name, info.cores,
                 info.cores == 1 ? "core" : "cores");
  }
  entry->second.heard = now;
  return entry->second;
}

void Roster::remove(WorkerId worker) {
  if (const auto member = members_.extract(worker)) cores_ -= member.mapped().info.cores;
}

void Roster::expire(Instant now) {
  if (now - expired_ < std::chrono::milliseconds(100)) return;
  expired_ = now;
  std::erase_if(members_, [&](const auto& entry) {
    const Member& member = entry.second;
    if (now - member.heard < kLeaseTime) return false;
    spdlog::warn("worker {} has gone silent; its games go to others", member.info.name);
    cores_ -= member.info.cores;
    return true;
  });
}

void Roster::measure_rates(Instant now) {
  if (now - measured_ < std::chrono::seconds(1)) return;
  measured_ = now;
  for (auto& [id, member] : members_) member.meter.note(member.games, now);
}

Json Roster::summary(const Queue& queue) const {
  Json workers = Json::array();
  for (const auto& [id, member] : members_) {
    workers.push_back(
        {{"worker", member.info.name},
         {"cores", member.info.cores},
         {"nodes_per_second", member.info.speed > 0 ? Json(member.info.speed) : Json()},
         {"games", member.games},
         {"games_per_second", member.meter.rate()},
         {"faults", member.faults},
         {"passed_audits", queue.passed_audits(id)}});
  }
  std::ranges::sort(workers.get_ref<Json::array_t&>(), {},
                    [](const Json& worker) -> const Json& { return worker.at("worker"); });
  return workers;
}

}  // namespace spar
