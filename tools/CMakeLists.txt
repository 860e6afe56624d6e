add_executable(loa_network loa_network.cpp)
target_link_libraries(loa_network PRIVATE spar_coordinator Eigen3::Eigen nlohmann_json::nlohmann_json)
