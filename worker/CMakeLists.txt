add_library(spar_worker STATIC
  adjudicator.cpp
  client.cpp
  game_loop.cpp
  play_batch.cpp
  worker.cpp
)
target_link_libraries(spar_worker PUBLIC spar_engine spar_proto
                                  PRIVATE spdlog::spdlog Threads::Threads)
