# yaml-cpp's target gained its namespace in 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

add_subdirectory(web/page)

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
  config/submission.cpp
  config/tune_section.cpp
  config/values_file.cpp
  config/weight_spans.cpp
  config/weights_file.cpp
  config/yaml.cpp
  csv.cpp
  exports/book.cpp
  exports/exports.cpp
  exports/pgn.cpp
  exports/rows.cpp
  exports/weights.cpp
  figures.cpp
  games.cpp
  openings/best_play.cpp
  openings/line_values.cpp
  openings/observed_openings.cpp
  openings/table_json.cpp
  openings/tally.cpp
  runs/fault_counts.cpp
  runs/head_to_head.cpp
  runs/history.cpp
  runs/match_run.cpp
  runs/opening_source.cpp
  runs/openings_run.cpp
  runs/run.cpp
  runs/tune_run.cpp
  runs/tuned_json.cpp
  schedule/health.cpp
  schedule/leases.cpp
  schedule/ledger.cpp
  schedule/pace.cpp
  schedule/queue.cpp
  schedule/range_set.cpp
  schedule/rate_meter.cpp
  schedule/roll_back.cpp
  schedule/scheduler.cpp
  schedule/shares.cpp
  service/desk.cpp
  service/dispatcher.cpp
  service/inbox.cpp
  service/messages.cpp
  service/roster.cpp
  service/runs_service.cpp
  service/server.cpp
  service/steering.cpp
  service/tls.cpp
  service/tokens.cpp
  service/worker_service.cpp
  stats/figures_json.cpp
  stats/homogeneity.cpp
  stats/pairs.cpp
  stats/ratings.cpp
  stats/sprt.cpp
  store/connection.cpp
  store/packing.cpp
  store/schema.cpp
  store/start_run.cpp
  store/status.cpp
  store/store.cpp
  store/stored_files.cpp
  store/stored_games.cpp
  store/stored_run.cpp
  store/summaries.cpp
  store/writer_lock.cpp
  trust/audits.cpp
  trust/legality.cpp
  trust/outliers.cpp
  trust/scrutiny.cpp
  tuning/adaptive/adaptive.cpp
  tuning/adaptive/estimator.cpp
  tuning/adaptive/findings.cpp
  tuning/adaptive/ladder.cpp
  tuning/adaptive/pooling.cpp
  tuning/adaptive/slopes.cpp
  tuning/adaptive/widths.cpp
  tuning/climber.cpp
  tuning/optimizer.cpp
  tuning/pair_optimizer.cpp
  tuning/regression/logistic_fit.cpp
  tuning/regression/observations.cpp
  tuning/regression/regression.cpp
  tuning/relay.cpp
  tuning/spsa.cpp
  web/api.cpp
  web/board_json.cpp
  web/explorer.cpp
  web/gate.cpp
  web/gesture.cpp
  web/metrics.cpp
  web/opponent.cpp
  web/page.cpp
  web/report.cpp
  web/run_json.cpp
  web/web_server.cpp
)
target_link_libraries(spar_coordinator
  PUBLIC spar_engine spar_proto Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE spar_page gRPC::grpc++_reflection OpenSSL::SSL PkgConfig::httplib ${PROMETHEUS_CORE} spdlog::spdlog
          SQLiteCpp SQLite::SQLite3 yaml-cpp::yaml-cpp)

# As for the other targets; see the top-level list.
get_target_property(plain_sources spar_coordinator SOURCES)
list(FILTER plain_sources EXCLUDE REGEX "^(openings|stats|tuning)/")
set_source_files_properties(${plain_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Debug>:-O0>)
