find_package(Catch2 REQUIRED)
include(Catch)

add_executable(spar_tests
  cli/completion_test.cpp
  cli/machine_test.cpp
  cli/quick_match_test.cpp
  cli/text_test.cpp
  coordinator/adaptive_test.cpp
  coordinator/board_json_test.cpp
  coordinator/config_test.cpp
  coordinator/gate_test.cpp
  coordinator/history_test.cpp
  coordinator/leases_test.cpp
  coordinator/match_run_test.cpp
  coordinator/openings_test.cpp
  coordinator/regression_test.cpp
  coordinator/scheduler_test.cpp
  coordinator/service_test.cpp
  coordinator/simulation_test.cpp
  coordinator/spsa_test.cpp
  coordinator/stats_test.cpp
  coordinator/store_test.cpp
  coordinator/storm_test.cpp
  coordinator/submission_test.cpp
  coordinator/trust_test.cpp
  coordinator/tune_config_test.cpp
  coordinator/tune_run_test.cpp
  end_to_end/chess_test.cpp
  end_to_end/cluster_test.cpp
  end_to_end/commands_test.cpp
  end_to_end/commits_test.cpp
  end_to_end/dashboard_test.cpp
  end_to_end/external_test.cpp
  end_to_end/faults_test.cpp
  end_to_end/limits_test.cpp
  end_to_end/play_test.cpp
  end_to_end/records_test.cpp
  end_to_end/runs_test.cpp
  end_to_end/serve_test.cpp
  end_to_end/tuning_test.cpp
  engine/chess_test.cpp
  engine/dice_seam_test.cpp
  engine/dice_search_test.cpp
  engine/every_game_test.cpp
  engine/input_test.cpp
  engine/loa_knowledge_test.cpp
  engine/loa_test.cpp
  engine/protocol_test.cpp
  engine/records_test.cpp
  engine/search_test.cpp
  engine/tower_games_test.cpp
  engine/vectors_test.cpp
  fuzz/cases_test.cpp
  fuzz/parsers.cpp
  support/files.cpp
  support/games.cpp
  support/main.cpp
  support/process.cpp
  support/rig.cpp
  worker/core_pool_test.cpp
  worker/play_test.cpp
)
target_link_libraries(spar_tests PRIVATE spar_cli bowl paths Catch2::Catch2 PkgConfig::httplib
                                         OpenSSL::SSL SQLiteCpp SQLite::SQLite3 ZLIB::ZLIB)
# Optimising tests costs more time than it saves. Those that compile the engine's inner loops are
# the exception, since the linker may take their copies for the whole program.
target_compile_options(spar_tests PRIVATE -O0)
set_source_files_properties(engine/dice_search_test.cpp engine/loa_knowledge_test.cpp
                            engine/search_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
add_dependencies(spar_tests spar mock_engine wrong_worker)
catch_discover_tests(spar_tests)

foreach(test full_disk partition)
  add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/machines/${test}.sh" $<TARGET_FILE:spar>)
  set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_test(NAME own_races COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/own_races_test.sh")
add_test(NAME bash_completion
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/cli/bash_completion_test.sh" $<TARGET_FILE:spar>)

foreach(release 1.0.0)
  add_test(NAME release_${release}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/releases/check.sh" $<TARGET_FILE:spar> ${release})
endforeach()

if(CMAKE_CXX_FLAGS_DEBUG MATCHES "fuzzer-no-link")
  add_executable(fuzz fuzz/parsers.cpp)
  target_link_libraries(fuzz PRIVATE spar_coordinator spar_worker -fsanitize=fuzzer)
endif()

add_library(paths STATIC support/paths.cpp)
target_compile_definitions(paths PRIVATE SPAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                         SPAR_BINARY="$<TARGET_FILE:spar>"
                                         SPAR_MOCK="$<TARGET_FILE:mock_engine>"
                                         SPAR_WRONG_WORKER="$<TARGET_FILE:wrong_worker>")

add_library(bowl STATIC support/bowl.cpp)
target_link_libraries(bowl PUBLIC spar_coordinator)

add_executable(synthetic_tuning benchmarks/synthetic_tuning.cpp)
target_link_libraries(synthetic_tuning PRIVATE bowl Threads::Threads)

add_executable(mock_engine mocks/mock_engine.cpp)
target_link_libraries(mock_engine PRIVATE spar_engine)

add_executable(wrong_worker mocks/wrong_worker.cpp)
target_link_libraries(wrong_worker PRIVATE spar_worker)

add_executable(load benchmarks/load.cpp)
target_link_libraries(load PRIVATE spar_coordinator spar_worker)

add_executable(dice_pruning benchmarks/dice_pruning.cpp)
target_link_libraries(dice_pruning PRIVATE spar_engine)
