# Compiles each configs/weights/GAME.yaml, as `spar tune` writes it, into the header tuned/GAME.h.
# So the binary needs no file beside it, and the engine no YAML parser.
function(embed_weights_of game)
  # pillar-dice becomes kPillarDice.
  set(constant k)
  string(REPLACE - ";" words ${game})
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 initial)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(APPEND constant ${initial}${rest})
  endforeach()

  set(source "${PROJECT_SOURCE_DIR}/configs/weights/${game}.yaml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(STRINGS "${source}" lines REGEX "^[^#]" ENCODING UTF-8)
  set(entries "")
  foreach(line IN LISTS lines)
    if(NOT line MATCHES "^([a-z0-9_]+): (-?[0-9]+)$")
      message(FATAL_ERROR "${source}: expected 'name: value', not '${line}'")
    endif()
    string(APPEND entries "    {\"${CMAKE_MATCH_1}\", ${CMAKE_MATCH_2}},\n")
  endforeach()
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/tuned/${game}.h" CONTENT [[
// Generated from configs/weights/@game@.yaml.
#pragma once
#include <array>
#include "engine/rules/weights.h"
namespace spar::tuned {
inline constexpr auto @constant@ = std::to_array<NamedWeight>({
@entries@});
}
]] @ONLY)
endfunction()

file(GLOB weight_files "${PROJECT_SOURCE_DIR}/configs/weights/*.yaml")
foreach(file IN LISTS weight_files)
  cmake_path(GET file STEM game)
  embed_weights_of(${game})
endforeach()
