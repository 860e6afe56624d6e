# yaml-cpp's target gained its namespace in 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

add_subdirectory(api/page)

find_sources(sources .)
add_library(spar_coordinator STATIC ${sources})
target_link_libraries(spar_coordinator
  PUBLIC spar_engine spar_proto Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE spar_page gRPC::grpc++_reflection OpenSSL::SSL PkgConfig::httplib ${PROMETHEUS_CORE} spdlog::spdlog
          SQLiteCpp SQLite::SQLite3 yaml-cpp::yaml-cpp)

# The rest is not optimised under sanitizers; see the top-level list.
compile_options_for(spar_coordinator "^(optimizers|stats)/" $<$<CONFIG:Debug>:-O1>)
