// A tune's result as a file that `weights` or `options` reads. All throw InputError for the summary
// of any other run.
#pragma once

#include <string>

#include "coordinator/json.h"

namespace spar {

// With a comment on where they came from.
std::string weights_file_text(const Json& summary);
// As lines of `name, value`, as OpenBench gives them.
std::string value_lines_text(const Json& summary);
// Whichever of the two a file of that name holds.
std::string tuned_file_text(const Json& summary, const std::string& file);

}  // namespace spar
