#include "coordinator/model/worker_info.h"

#include <fmt/core.h>

#include "engine/search/self_play.h"

namespace spar {

std::optional<std::string> WorkerInfo::mismatch_with(const Config& config) const {
  constexpr std::string_view kAdvice = "run the same version of spar on both";
  const GameInfo& game = *config.game;
  if (!game.has_rules) return std::nullopt;
  const auto found = games.find(game.name);
  if (found == games.end()) return fmt::format("it cannot play {}; {}", game.name, kAdvice);
  const GameVersion& own = found->second;
  if (own.rules_revision != game.rules_revision)
    return fmt::format("its rules of {} differ from the coordinator's; {}", game.name, kAdvice);
  if (!config.uses_built_in_engine() || own.engine_signature == engine_signature(game))
    return std::nullopt;
  return fmt::format("its {} engine has the signature {:016x}, and the coordinator's {:016x}; {}",
                     game.name, own.engine_signature, engine_signature(game), kAdvice);
}

}  // namespace spar
