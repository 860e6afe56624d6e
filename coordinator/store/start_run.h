#pragma once

#include <map>
#include <string>

#include "coordinator/store/store.h"

namespace spar {

// Hashes of what decides a run's games and is no part of its config, by a name for people.
using Stamps = std::map<std::string, std::string>;

struct StartOptions {
  bool fresh = false;
  bool may_shorten = true;                 // A run that is found, even one that has ended.
  std::string owner;                       // Of a new run.
  const Submission* submission = nullptr;  // What the config was read from, if it was submitted.
  Stamps stamps;
};

struct StartedRun {
  RunRow row;
  bool is_new = false;
  bool is_as_stored = false;  // It is somebody else's, and goes on from what they submitted.
  // For people: how a new run differs from the last one like it, or what changed in an old one.
  std::string difference;
};

// Finds the latest run with the identity of `config`, the owner's before any other, or adds one if
// there is none, if `fresh`, or if its engines may have changed. A run that is found keeps its
// commits, and the seed and judge that spar chose for it, and `config` gets those. Throws as
// check_edits does.
StartedRun start_run(Store& store, Config& config, const StartOptions& options = {});

// The same for the stage after the run `passed`, whose submission and builds it shares.
StartedRun start_next_stage(Store& store, const RunRow& passed, Config& next);

}  // namespace spar
