// What is settled only when a run is made: the commits of its branches, its seed, and its stage.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "coordinator/model/config.h"
#include "engine/base/ref.h"

namespace spar {

// The branches and tags that have no commit yet.
std::set<Ref> unpinned_refs(const Config& config);

// Gives them those of `commits`, in all stages. Unless it is given, the seed of a match follows
// from its commits: tests that all began with the same openings would favour the patches that suit
// those.
Config pin_commits(Config config, const Commits& commits);

// The stage that `winner` goes on to from the run `after`. The config must have one.
Config next_stage(const Config& passed, const std::string& winner, std::int64_t after);

}  // namespace spar
