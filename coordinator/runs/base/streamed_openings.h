#pragma once

#include <cstdint>
#include <memory>

#include "coordinator/runs/base/run.h"

namespace spar {

// What a run does once it has used all openings. A tune's closing match needs new ones.
enum class Reuse : std::uint8_t { kAllowed, kNever };

// If the config has `genfens` or `scores`, the same run with each of its openings replaced by the
// next of an OpeningStream. Games that shared an opening still do.
std::unique_ptr<Run> with_streamed_openings(const Config& config, Reuse reuse,
                                            std::unique_ptr<Run> run);

}  // namespace spar
