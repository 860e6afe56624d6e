include("${PROJECT_SOURCE_DIR}/cmake/tuned_weights.cmake")

find_sources(sources .)
add_library(spar_engine STATIC ${sources})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ cannot flatten the specialised copies of functions into the AVX2 code.
  compile_options_for(spar_engine "/(ataxx|bashni|chess|dual|loa|pillar|shatranj)[.]cpp$" -fno-ipa-cp -fno-ipa-sra)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # It asks for no other instructions, but copies states 32 bytes at a time there, among other things.
    target_compile_options(spar_engine PRIVATE -mtune=icelake-server)
  endif()
  # At its default, g++ stops inlining inside the search as soon as a unit gains any other code.
  target_compile_options(spar_engine PRIVATE $<$<CONFIG:Release>:--param=inline-unit-growth=100>)
endif()
target_link_libraries(spar_engine PUBLIC fmt::fmt
  PRIVATE Boost::headers nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::decompressors
          PkgConfig::libzip Threads::Threads ZLIB::ZLIB)
