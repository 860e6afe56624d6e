// One list of ratings from all the matches of a store. See docs/matches.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "coordinator/model/summary.h"
#include "coordinator/stats/ratings.h"
#include "coordinator/views/json.h"

namespace spar {

struct RatedPlayer : GroupRating {
  std::string name;  // No other in the list has it.
  std::string game;  // With any unusual rules.
  PlayerSetup setup;
  std::int64_t games = 0;
  double points = 0;
  std::vector<std::int64_t> runs;
  bool began_as_base = false;  // It is the last player of the first of those.
};

struct Anchor {
  std::string name;
  double elo = 0;
};

// By group, numbered from 1, and then best first. Throws InputError for an anchor that is unknown
// or ambiguous.
std::vector<RatedPlayer> rating_list(std::span<const RunStatus> runs,
                                     std::span<const Anchor> anchors);

// The commits of one engine in one group, at one limit and with the same options; oldest first.
struct CommitHistory {
  std::string title;
  std::vector<const RatedPlayer*> commits;
};

// The views, in rating_views.cpp.
std::vector<CommitHistory> commit_histories(std::span<const RatedPlayer> list);
void map_fields(RatedPlayer& player, JsonFields& field);
std::string rating_list_text(std::span<const RatedPlayer> list);

}  // namespace spar
