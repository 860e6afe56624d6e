# yaml-cpp's target gained its namespace in 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

add_library(spar_coordinator STATIC
  config/config.cpp
  config/engines_file.cpp
  config/external_section.cpp
  config/identity.cpp
  config/limit_section.cpp
  config/node.cpp
  config/override.cpp
  config/parameter_lines.cpp
  config/parameters_section.cpp
  config/players_section.cpp
  config/read_config.cpp
  config/run_sections.cpp
  config/start_section.cpp
  config/weights_file.cpp
  config/yaml.cpp
  exports/book.cpp
  exports/pgn.cpp
  exports/rows.cpp
  games.cpp
  openings/best_play.cpp
  openings/line_values.cpp
  openings/observed_openings.cpp
  openings/table_json.cpp
  openings/tally.cpp
  runs/fault_counts.cpp
  runs/head_to_head.cpp
  runs/match_run.cpp
  runs/opening_source.cpp
  runs/openings_run.cpp
  runs/run.cpp
  runs/tune_run.cpp
  schedule/health.cpp
  schedule/leases.cpp
  schedule/range_set.cpp
  schedule/scheduler.cpp
  service/desk.cpp
  service/inbox.cpp
  service/messages.cpp
  service/roster.cpp
  service/server.cpp
  stats/figures_json.cpp
  stats/pairs.cpp
  stats/ratings.cpp
  stats/sprt.cpp
  store/packing.cpp
  store/schema.cpp
  store/start_run.cpp
  store/store.cpp
  store/stored_run.cpp
  store/writer_lock.cpp
  tuning/logistic_fit.cpp
  tuning/observations.cpp
  tuning/regression.cpp
  tuning/spsa.cpp
)
target_link_libraries(spar_coordinator
  PUBLIC spar_engine spar_proto Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE OpenSSL::Crypto spdlog::spdlog SQLiteCpp SQLite::SQLite3 yaml-cpp::yaml-cpp)
