add_library(spar_worker STATIC
  address.cpp
  adjudicator.cpp
  client.cpp
  core.cpp
  core_pool.cpp
  endpoint.cpp
  external/bench.cpp
  external/build_cache.cpp
  external/carried_files.cpp
  external/catalogue.cpp
  external/checkup.cpp
  external/child.cpp
  external/engine_pool.cpp
  external/external_engine.cpp
  external/line_buffer.cpp
  external/make_ready.cpp
  external/spawn.cpp
  external/tool.cpp
  external/transcript.cpp
  game_loop.cpp
  play_batch.cpp
  preparer.cpp
  read_player.cpp
  seat.cpp
  speed.cpp
  worker.cpp
)
target_link_libraries(spar_worker PUBLIC spar_engine spar_proto
                                  PRIVATE spdlog::spdlog Threads::Threads)
