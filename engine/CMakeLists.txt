include("${PROJECT_SOURCE_DIR}/cmake/tuned_weights.cmake")

add_library(spar_engine STATIC
  bashni/bashni.cpp
  bashni/moves.cpp
  bashni/notation.cpp
  chess/chess.cpp
  chess/fen.cpp
  chess/notation.cpp
  digest.cpp
  dual/dual.cpp
  dual/notation.cpp
  external/external.cpp
  external/listed_engine.cpp
  external/program.cpp
  game/diagram.cpp
  game/duel.cpp
  game/game_info.cpp
  game/lift.cpp
  game/look.cpp
  game/opening.cpp
  game/opening_tree.cpp
  game/turn.cpp
  input/input_error.cpp
  input/input_file.cpp
  input/names.cpp
  input/text_file.cpp
  input/words.cpp
  instruction_set.cpp
  loa/loa.cpp
  loa/notation.cpp
  loa/rules.cpp
  loa/weights.cpp
  pillar/notation.cpp
  pillar/pillar.cpp
  pillar/state.cpp
  protocol/engine_option.cpp
  protocol/go.cpp
  protocol/info.cpp
  protocol/position_line.cpp
  protocol/responder.cpp
  records/book.cpp
  records/json_lines.cpp
  records/move_text.cpp
  records/move_text_lexer.cpp
  records/position_lines.cpp
  records/record.cpp
  records/record_file.cpp
  records/replay.cpp
  records/sgf.cpp
  registry.cpp
  search/budget.cpp
  search/limit.cpp
  self_play.cpp
  shatranj/notation.cpp
  shatranj/shatranj.cpp
)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ cannot flatten the specialised copies of functions into the AVX2 code.
  set_source_files_properties(loa/loa.cpp PROPERTIES COMPILE_OPTIONS "-fno-ipa-cp;-fno-ipa-sra")
endif()
target_link_libraries(spar_engine PUBLIC fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto Threads::Threads ZLIB::ZLIB)
