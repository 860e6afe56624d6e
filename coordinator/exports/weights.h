// A tune's result as a file that `weights` or `options` reads. All throw InputError for the summary
// of any other run.
#pragma once

#include <string>

#include "coordinator/model/summary.h"

namespace spar {

// With a comment on where they came from.
std::string weights_file_text(const Summary& summary);
// As lines of `name, value`, as OpenBench gives them.
std::string value_lines_text(const Summary& summary);
}  // namespace spar
