// Summaries as people read them.
#pragma once

#include <string>
#include <string_view>

#include "coordinator/model/summary.h"

namespace spar {

// "3 (my-test): loa match, 2,000 games"
std::string run_title(const Summary& summary);
// The result in a few words.
std::string headline(const Summary& summary);

// `remark` follows the title, and `top` is as in `--top`.
std::string summary_text(const Summary& summary, std::string_view remark, int top);
std::string status_text(const RunStatus& status, int top);

// For the remark on a self-play run that makes so many games; otherwise empty.
std::string position_rate_text(const Summary& summary, double games_per_second);

}  // namespace spar
