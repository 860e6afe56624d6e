#include "coordinator/service/roster.h"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "engine/input/words.h"
#include "engine/self_play.h"

namespace spar {

std::optional<std::string> reason_to_refuse(const v1::Worker& worker, const GameInfo& game) {
  constexpr std::size_t kLongestName = 100;
  if (worker.protocol_version() != v1::PROTOCOL_VERSION_CURRENT) {
    return fmt::format("it speaks protocol version {}, and the coordinator {}",
                       worker.protocol_version(), int{v1::PROTOCOL_VERSION_CURRENT});
  }
  if (worker.name().size() > kLongestName || !is_plain_text(worker.name())) {
    return "its name is not a short line of text";
  }
  if (!game.knows_rules()) return std::nullopt;
  const auto signature = worker.engine_signatures().find(std::string(game.name));
  if (signature == worker.engine_signatures().end()) {
    return fmt::format("it cannot play {}; run the same version of spar on both", game.name);
  }
  if (signature->second != engine_signature(game)) {
    return fmt::format(
        "its {} engine has the signature {:016x}, and the coordinator's {:016x}; run the same "
        "version of spar on both",
        game.name, signature->second, engine_signature(game));
  }
  return std::nullopt;
}

void Roster::hear(const v1::Worker& worker, Instant now) {
  const auto [entry, is_new] =
      members_.try_emplace(worker.id(), Member{.name = worker.name(), .cores = worker.cores()});
  entry->second.heard = now;
  if (!is_new) return;
  cores_ += worker.cores();
  spdlog::info("worker {} joined with {} {}", worker.name(), worker.cores(),
               worker.cores() == 1 ? "core" : "cores");
}

void Roster::remove(WorkerId worker) {
  if (const auto member = members_.extract(worker)) cores_ -= member.mapped().cores;
}

void Roster::expire(Instant now) {
  std::erase_if(members_, [&](const auto& entry) {
    const Member& member = entry.second;
    if (now - member.heard < kLeaseTime) return false;
    spdlog::warn("worker {} has gone silent; its games go to others", member.name);
    cores_ -= member.cores;
    return true;
  });
}

bool Roster::has_hope() const {
  return !std::ranges::includes(given_up_, credited_) ||
         std::ranges::any_of(members_,
                             [&](const auto& member) { return !given_up_.contains(member.first); });
}

}  // namespace spar
