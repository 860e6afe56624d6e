find_package(Catch2 REQUIRED)
include(Catch)

find_sources(sources cli coordinator end_to_end engine fuzz support worker)
# main.cpp comes first in its unit, where it has Catch2's header define the runner.
list(REMOVE_ITEM sources support/bowl.cpp support/main.cpp support/paths.cpp)
add_executable(spar_tests support/main.cpp ${sources})
target_link_libraries(spar_tests PRIVATE spar_cli bowl paths Catch2::Catch2 PkgConfig::httplib
                                         OpenSSL::SSL SQLiteCpp SQLite::SQLite3 ZLIB::ZLIB)
target_link_options(spar_tests PRIVATE ${optimised_objects})
# Optimising tests costs more time than it saves, except for those with searches of their own.
target_compile_options(spar_tests PRIVATE -O0)
compile_options_for(spar_tests "(search|loa_knowledge)_test[.]cpp$" $<IF:$<CONFIG:Debug>,-O1,-O2>)
# Without units, a source is compiled only to check its includes, and must not wait for programs.
if(SPAR_UNITY)
  add_dependencies(spar_tests spar mock_engine wrong_worker)
endif()
catch_discover_tests(spar_tests)

# Tests with a COST start first.
foreach(test full_disk partition)
  add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/machines/${test}.sh" $<TARGET_FILE:spar>)
  set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 COST 100)
endforeach()

add_test(NAME check_layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_layers_test.sh")
add_test(NAME own_races COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/own_races_test.sh")
add_test(NAME bash_completion
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/cli/bash_completion_test.sh" $<TARGET_FILE:spar>)

foreach(release 1.0.0 1.1.0)
  add_test(NAME release_${release}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/releases/check.sh" $<TARGET_FILE:spar> ${release})
  set_tests_properties(release_${release} PROPERTIES COST 100)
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

add_executable(mock_engine mocks/mock_engine.cpp)
target_link_libraries(mock_engine PRIVATE spar_engine)

add_executable(wrong_worker mocks/wrong_worker.cpp)
target_link_libraries(wrong_worker PRIVATE spar_worker)
target_compile_options(wrong_worker PRIVATE -O0)

# No test runs the benchmarks, so a build with sanitizers has no use for them.
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
  return()
endif()

add_executable(synthetic_tuning benchmarks/synthetic_tuning.cpp)
target_link_libraries(synthetic_tuning PRIVATE bowl Threads::Threads)

add_executable(large_fit benchmarks/large_fit.cpp)
target_link_libraries(large_fit PRIVATE spar_coordinator)

add_executable(load benchmarks/load.cpp)
target_link_libraries(load PRIVATE spar_coordinator spar_worker)

add_executable(dice_pruning benchmarks/dice_pruning.cpp)
target_link_libraries(dice_pruning PRIVATE spar_engine)

add_executable(tree_following benchmarks/tree_following.cpp)
target_link_libraries(tree_following PRIVATE spar_coordinator)

add_executable(luck_trials benchmarks/luck_trials.cpp)
target_link_libraries(luck_trials PRIVATE spar_coordinator)
