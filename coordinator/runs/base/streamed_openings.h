#pragma once

#include <memory>

#include "coordinator/runs/base/run.h"

namespace spar {

// If the config has `genfens` or `scores`, the same run with each of its openings replaced by the
// next of an OpeningStream. Games that shared an opening still do. If the stream is exhausted, its
// openings come again, as those of a book would.
std::unique_ptr<Run> with_streamed_openings(const Config& config, std::unique_ptr<Run> run);

}  // namespace spar
