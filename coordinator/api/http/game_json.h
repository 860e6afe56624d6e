// The API's answers about the games of a run. See docs/api.md.
#pragma once

#include <cstdint>

#include "coordinator/api/http/api_call.h"
#include "coordinator/store/stored_run.h"

namespace spar {

GameQuery game_query_of(const ApiCall& call);

Json game_heading_json(const Store& store, std::int64_t run, const PlayedGame& game);
// A page of those that match, from that number on.
Json game_list_json(const StoredRun& run, const GameQuery& query, std::int64_t from);

// Both throw InputError if the run has no such game. The first is without its moves.
Json game_evidence_json(const StoredRun& run, std::int64_t number);
Json game_json(const StoredRun& run, std::int64_t number);

}  // namespace spar
