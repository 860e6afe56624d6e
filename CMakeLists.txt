cmake_minimum_required(VERSION 3.25)
project(spar VERSION 1.1.0 DESCRIPTION "Self-play tuning and testing of game engines" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(SPAR_TESTS "Build the tests" ON)
set(SPAR_UNITY target CACHE STRING "What is compiled as one unit: target, folder, or OFF for a source")

find_program(CCACHE ccache)
if(CCACHE)
  # With relative paths, a second clone takes its objects from the first one's cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${CCACHE}")
  add_compile_options("-fdebug-prefix-map=${PROJECT_BINARY_DIR}=.")
endif()

find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_library(FATHOM fathom REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
# Debian's CMake package for it requires command-line tools that libzip-dev does not bring.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(decompressors REQUIRED IMPORTED_TARGET liblzma libzstd)
# Its CMake package would require an HTTP server and client that spar does not use.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_package(Protobuf REQUIRED)
find_package(gRPC REQUIRED CONFIG)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

include(cmake/units.cmake)
include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/generated")

# Generated code comes first, so that the warnings below are about ours alone.
add_subdirectory(proto)

# Designated initialisers leave fields at their defaults on purpose. Fused multiply-adds would make
# fitted weights depend on compiler flags.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 sees an overlap in every "literal" + std::string.
  add_compile_options(-Wno-restrict)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # These are about libstdc++ 12's own stable_sort, and Catch2's __COUNTER__.
  add_compile_options(-Wno-deprecated-declarations -Wno-unknown-warning-option -Wno-c2y-extensions)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # POPCNT and SSE4.2, which servers have had since 2009: one binary serves a mixed fleet.
  add_compile_options(-march=x86-64-v2)
endif()

add_subdirectory(engine)
add_subdirectory(worker)
add_subdirectory(coordinator)
add_subdirectory(cli)
add_subdirectory(packaging)
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_subdirectory(tools)
endif()

# Under sanitizers, optimising what does no arithmetic costs more time than it saves.
foreach(target spar_proto spar_worker spar_coordinator spar_cli spar)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O0>)
endforeach()

# Of the copies of an inline function, the linker keeps the first, so optimised objects come first.
set(optimised_objects $<TARGET_OBJECTS:spar_engine> $<TARGET_OBJECTS:spar_coordinator>)
target_link_options(spar PRIVATE "$<$<CONFIG:Debug>:${optimised_objects}>")

if(SPAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

foreach(target spar_engine spar_worker spar_coordinator spar_cli spar_tests)
  if(NOT SPAR_UNITY OR NOT TARGET ${target})
    continue()
  elseif("${target} ${CMAKE_CXX_COMPILER_ID} ${CMAKE_BUILD_TYPE}" STREQUAL "spar_engine GNU Release")
    # In one unit, the games would compete for g++'s inlining budget.
    compile_together(${target} folder)
  else()
    compile_together(${target} ${SPAR_UNITY})
  endif()
endforeach()
