// The readers of the parts of a config. All throw InputError.
#pragma once

#include <string>
#include <vector>

#include "coordinator/config/config.h"
#include "coordinator/config/node.h"
#include "engine/external/listed_engine.h"
#include "engine/game/game.h"

namespace spar {

std::string read_name(const Node& node);
Limit read_limit(const Node& node);
Duration read_duration(const Node& node, Duration shortest);

std::int64_t read_paired_games(const Node& node, std::int64_t fewest);
// Refuses self-play whose games would all be the same.
void require_variety(const Node& node, const Config& config);
// Sets the parameters that the section `tune` selects, and those that it leaves out.
void read_parameters(const Node& tune, const Config& config, TuneSettings& settings);
void read_adjudicate(const Node& node, Config& config);

// These take the whole config, since their keys may be absent.
StartFrom read_start_from(const Node& root, const Game& game, std::string_view kind);
std::vector<SharedPlayer> read_players(const Node& root, const GameInfo& game,
                                       const EngineList& listed);
// Completes a player that has its name and limit.
void read_external(const Node& node, const Node& root, const GameInfo& game,
                   const EngineList& listed, Player& player);

// These check their section against the rest of the config.
MatchSettings read_match(const Node& node, const Config& config);
TuneSettings read_tune(const Node& node, const Config& config);
OpeningsSettings read_openings(const Node& node, const Config& config);

}  // namespace spar
