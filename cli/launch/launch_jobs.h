// The Slurm jobs of one launch: their commands, scripts and submission.
#pragma once

#include <array>
#include <string>

#include "cli/arguments/command.h"
#include "cli/launch/launch_folder.h"
#include "coordinator/model/config.h"
#include "coordinator/views/json.h"

namespace spar {

// They go to the coordinator's job as they are.
inline constexpr std::array kCoordinatorFlags = {"--set", "--db", "--output", "--audit", "--web"};

bool has_coordinator(const LaunchFolder& folder);
void cancel_jobs(const LaunchFolder& folder);

// Returns its job, which is held so that it cannot end before there are workers for it to cancel.
std::string submit_coordinator(const Arguments& arguments, const Config& config,
                               const std::string& token, const LaunchFolder& folder);

// A worker's command. It writes the files that this names. `config` is null without a coordinator's
// job.
Words worker_words(const Arguments& arguments, const Config* config, const std::string& token,
                   const LaunchFolder& folder);
// Returns the list of their job arrays, which wait for the job `after`, if any.
Json submit_workers(const Arguments& arguments, const Words& command, int workers, int cores,
                    const LaunchFolder& folder, const std::string& after);

}  // namespace spar
