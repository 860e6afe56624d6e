// How much to spend on judging the luck of the rolls.
#pragma once

#include "coordinator/model/config.h"

namespace spar {

// Whether the games that it saves take longer than the judging does.
bool is_judge_worthwhile(const Config& config);

// For Config::judge_nodes.
int judge_nodes_for(const Config& config);

}  // namespace spar
