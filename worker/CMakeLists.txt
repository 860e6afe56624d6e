find_sources(sources .)
add_library(spar_worker STATIC ${sources})
target_link_libraries(spar_worker PUBLIC spar_engine spar_proto
                                  PRIVATE ${FATHOM} spdlog::spdlog Threads::Threads)
