// What the dashboard and a report show of a stored run. See docs/api.md. None of it takes longer
// for a run of more games.
#pragma once

#include <cstdint>

#include "coordinator/model/games.h"
#include "coordinator/views/json.h"

namespace spar {

class StoredRun;

inline constexpr std::int64_t kGamesOnPage = 50;

// Its brief status, with its config, history and square tables.
Json run_json(const StoredRun& run, bool has_writer);

Json game_heading_json(const PlayedGame& game);
Json game_list_json(const StoredRun& run, Range range);

// These two throw InputError if the run has no such thing.
Json game_json(const StoredRun& run, std::int64_t number);
Json weight_files_json(const StoredRun& run);

}  // namespace spar
