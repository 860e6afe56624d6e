add_library(spar_cli STATIC
  arbiter.cpp
  command.cpp
  commands/bench.cpp
  commands/check_engine.cpp
  commands/dashboard.cpp
  commands/delete.cpp
  commands/engine.cpp
  commands/export.cpp
  commands/games.cpp
  commands/init.cpp
  commands/launch.cpp
  commands/match.cpp
  commands/openings.cpp
  commands/perft.cpp
  commands/play.cpp
  commands/replay.cpp
  commands/report.cpp
  commands/serve.cpp
  commands/stats.cpp
  commands/status.cpp
  commands/steer.cpp
  commands/submit.cpp
  commands/tune.cpp
  commands/worker.cpp
  completion.cpp
  coordinator.cpp
  cores.cpp
  dashboard.cpp
  engine_options.cpp
  game_options.cpp
  launch_folder.cpp
  launch_jobs.cpp
  local_run.cpp
  log.cpp
  network.cpp
  output_file.cpp
  progress_line.cpp
  quick_match.cpp
  remote.cpp
  run_source.cpp
  settle.cpp
  signals.cpp
  slurm.cpp
  store_options.cpp
  text/board_text.cpp
  text/duel_text.cpp
  text/match_text.cpp
  text/openings_text.cpp
  text/ratings_text.cpp
  text/summary.cpp
  text/table.cpp
  text/tune_text.cpp
  try_engines.cpp
)
target_link_libraries(spar_cli PUBLIC spar_coordinator spar_worker spdlog::spdlog)

add_executable(spar main.cpp)
target_link_libraries(spar PRIVATE spar_cli CLI11::CLI11)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/version.h" CONTENT [[
#pragma once
namespace spar {
inline constexpr const char* kVersion = "spar @PROJECT_VERSION@";
}
]] @ONLY)
set_target_properties(spar PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
