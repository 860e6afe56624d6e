// Slurm, through its own commands.
#pragma once

#include <filesystem>
#include <string>

#include "engine/base/program.h"

namespace spar {

// The words as one command of a POSIX shell, whatever they hold.
std::string shell_command(const Words& words);

// Unsets the variables that change what Slurm's commands do, here and in its jobs. Call it before
// any thread starts. Throws InputError for an sbatch argument that conflicts with spar's own.
void prepare_slurm(const Words& sbatch_arguments);

// Runs one of Slurm's commands. Throws InputError if it is not installed, and DetailedError,
// with its output, if it fails. Returns its lines.
Words run_slurm(const std::string& command, const Words& arguments);

// Submits a script, and returns the number of its job.
std::string submit_job(Words arguments, const std::filesystem::path& script);

}  // namespace spar
