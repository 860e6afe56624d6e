// Short ways to a game, a board, a config and played games.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/model/config.h"
#include "coordinator/model/games.h"
#include "coordinator/runs/base/run.h"
#include "coordinator/runs/openings/table.h"
#include "coordinator/store/store.h"
#include "coordinator/views/json_fields.h"
#include "engine/rules/game.h"

namespace spar {

std::unique_ptr<Game> loa_game(const RuleValues& rules = {});
std::unique_ptr<Board> loa_board(const std::string& position, const std::string& moves = "",
                                 const RuleValues& rules = {});

Config config_from(const std::string& yaml, std::string_view kind);

std::unique_ptr<Run> make_run(const Config& config);
// The fields that its kind adds to a summary.
Json results_json(const Run& run);
// With its lines.
Json table_json(OpeningTable table, const Game& game);

// The batches of the store's first run.
std::vector<Range> stored_ranges(const Store& store);

// Plays a run's game here and now, as a worker would.
PlayedGame play_fixture(const Config& config, const Fixture& fixture, std::int64_t number);

// Absorbs a game, and computes and adopts any step that is then due. It returns those steps.
std::vector<Step> absorb_and_step(Run& run, const PlayedGame& game);

// Plays a run to its end, and returns its games.
std::vector<PlayedGame> play_out(const Config& config, Run& run);

}  // namespace spar
