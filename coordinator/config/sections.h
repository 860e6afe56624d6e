// From YAML to the model. These play no game and read no book. All throw InputError.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/config/node.h"
#include "coordinator/model/config.h"
#include "engine/base/listed_engine.h"

namespace spar {

// The keys that every kind of run has.
inline constexpr auto kSharedKeys = std::to_array<std::string_view>(
    {"preset", "game", "name", "priority", "share", "scale_clocks", "rules", "seed", "limit",
     "start_from", "players", "options", "network", "time_margin", "timeout", "adjudicate"});
// See RunKind for `explores_start`. `listed` is this machine's engines file.
Config read_shared_keys(const Node& root, bool explores_start, const EngineList& listed);

std::string read_name(const Node& node);
std::string read_run_name(const Node& node);
Limit read_limit(const Node& node);
Duration read_duration(const Node& node, Duration shortest);
ScoreWindow read_scores(const Node& node);
std::int64_t read_paired_games(const Node& node, std::int64_t fewest);

// These take the whole config, since their keys may be absent.
StartFrom read_start_from(const Node& root, const Game& game, bool explores_start);
std::vector<SharedPlayer> read_players(const Node& root, const GameInfo& game,
                                       const EngineList& listed);
// Completes a player that has its name and limit.
void read_external(const Node& node, const Node& root, const GameInfo& game,
                   const EngineList& listed, Player& player);

}  // namespace spar
