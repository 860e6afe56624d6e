// Slurm, through its own commands.
#pragma once

#include <filesystem>
#include <string>

#include "engine/external/program.h"

namespace spar {

// The words as one command of a POSIX shell, whatever they hold.
std::string shell_command(const Words& words);

// Makes Slurm's commands mean what spar takes them to, here and in its jobs. Call it before any
// thread starts. Throws InputError for an argument of sbatch that would not.
void prepare_slurm(const Words& sbatch_arguments);

// Runs one of Slurm's commands. Throws InputError if it is not installed, and Trouble,
// with its output, if it fails. Returns its lines.
Words run_slurm(const std::string& command, const Words& arguments);

// Submits a script, and returns the number of its job.
std::string submit_job(Words arguments, const std::filesystem::path& script);

}  // namespace spar
