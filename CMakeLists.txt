cmake_minimum_required(VERSION 3.25)
project(spar VERSION 1.0.0 DESCRIPTION "Self-play tuning and testing of game engines" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(SPAR_TESTS "Build the tests" ON)

find_program(CCACHE ccache)
if(CCACHE)
  # With relative paths, a second clone takes its objects from the first one's cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${CCACHE}")
  add_compile_options("-fdebug-prefix-map=${PROJECT_BINARY_DIR}=.")
endif()

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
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

# Under sanitizers, optimising what does no arithmetic costs more time than it saves.
foreach(target spar_proto spar_worker spar_cli spar)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O0>)
endforeach()

if(SPAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/units.cmake)
foreach(target spar_engine spar_worker spar_coordinator spar_cli spar_tests)
  if(TARGET ${target})
    compile_by_folder(${target})
  endif()
endforeach()
