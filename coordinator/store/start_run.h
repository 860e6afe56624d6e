#pragma once

#include <string>

#include "coordinator/config/config.h"
#include "coordinator/store/store.h"

namespace spar {

struct StartedRun {
  RunRow row;
  bool is_new = false;
  std::string difference;  // For people: how a new run differs from the last one like it.
};

// Finds the latest run with the identity of `config`, or adds one if there is none or if `fresh`.
// `submission` is what the config was read from, if it was submitted.
StartedRun start_run(Store& store, const Config& config, bool fresh,
                     const Submission* submission = nullptr);

}  // namespace spar
