// A run's summary as text. It is made from the JSON, so the two cannot disagree.
#pragma once

#include <string>
#include <vector>

#include "cli/text/table.h"
#include "coordinator/json.h"

namespace spar {

// Also takes a table of observed openings, which is no run. `top` is as for openings_text.
std::string summary_text(const Json& summary, int top);

// "3 (my-test): loa match, 2,000 games"
std::string run_title(const Json& summary);
// The result in a few words.
std::string headline(const Json& summary);

// These take one element of `matches`, or what `spar stats` prints.
// As elo_text, for a table: without the reasons.
std::string short_elo_text(const Json& match);
std::vector<Row> figure_rows(const Json& match);

// A row for each player with faults, from a list of objects that have `faults_by_player`.
std::vector<Row> fault_rows(const Json& matches);

// The parts of summary_text.
std::string head_to_head_text(const Json& match);
std::string ratings_text(const Json& summary);
std::string match_text(const Json& summary);
std::string tune_text(const Json& summary);

}  // namespace spar
