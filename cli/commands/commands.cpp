#include "cli/commands/commands.h"

namespace spar {

std::vector<Command> all_commands() {
  return {
      init_command(),     tune_command(),      match_command(),        openings_command(),
      selfplay_command(), worker_command(),    serve_command(),        submit_command(),
      launch_command(),   pause_command(),     resume_command(),       stop_command(),
      status_command(),   dashboard_command(), report_command(),       export_command(),
      delete_command(),   backup_command(),    ratings_command(),      stats_command(),
      games_command(),    play_command(),      perft_command(),        replay_command(),
      bench_command(),    engine_command(),    check_engine_command(),
  };
}

}  // namespace spar
