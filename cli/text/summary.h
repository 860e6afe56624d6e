// A run's summary as text. It is made from the JSON, so the two cannot disagree.
#pragma once

#include <string>

#include "coordinator/json.h"

namespace spar {

std::string summary_text(const Json& summary);

// Of one element of `matches`: "+12.3 ± 4.5", or why that is undefined.
std::string elo_text(const Json& match);

// The parts of summary_text for each kind of run.
std::string head_to_head_text(const Json& match);
std::string match_text(const Json& summary);
std::string tune_text(const Json& summary);

}  // namespace spar
