find_sources(sources .)
list(REMOVE_ITEM sources main.cpp)
add_library(spar_cli STATIC ${sources})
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
