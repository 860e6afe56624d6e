#pragma once

#include <vector>

#include "cli/arguments/command.h"

namespace spar {

// In the order of --help.
std::vector<Command> all_commands();

// Each is in the file of its name.
Command backup_command();
Command bench_command();
Command check_engine_command();
Command dashboard_command();
Command delete_command();
Command engine_command();
Command export_command();
Command games_command();
Command init_command();
Command launch_command();
Command match_command();
Command openings_command();
Command perft_command();
Command play_command();
Command ratings_command();
Command replay_command();
Command report_command();
Command selfplay_command();
Command serve_command();
Command stats_command();
Command status_command();
Command submit_command();
Command tune_command();
Command worker_command();
// These are in steer.cpp.
Command pause_command();
Command resume_command();
Command stop_command();

}  // namespace spar
