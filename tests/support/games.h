// Short ways to a game, a board, a config and played games.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/config/config.h"
#include "coordinator/games.h"
#include "coordinator/runs/run.h"
#include "coordinator/store/store.h"
#include "engine/game/game.h"

namespace spar {

std::unique_ptr<Game> loa_game(const RuleValues& rules = {});
std::unique_ptr<Board> loa_board(const std::string& position, const std::string& moves = "",
                                 const RuleValues& rules = {});

Config config_from(const std::string& yaml, std::string_view kind);

// The batches of the store's first run.
std::vector<Range> stored_ranges(const Store& store);

// Plays a run's game here and now, as a worker would.
PlayedGame play_fixture(const Config& config, const Fixture& fixture, std::int64_t number);

// Plays a run to its end, and returns its games.
std::vector<PlayedGame> play_out(const Config& config, Run& run);

}  // namespace spar
