include("${PROJECT_SOURCE_DIR}/cmake/tuned_weights.cmake")
embed_tuned_weights(loa kLoa)

add_library(spar_engine STATIC
  game/game_info.cpp
  game/opening.cpp
  game/opening_tree.cpp
  game/turn.cpp
  input/input_error.cpp
  input/names.cpp
  input/text_file.cpp
  input/words.cpp
  loa/lines.cpp
  loa/loa.cpp
  loa/notation.cpp
  loa/rules.cpp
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
)
target_link_libraries(spar_engine PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
