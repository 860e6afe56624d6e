find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js
          DOC "Chart.js 3, as one script" REQUIRED)

# Each comes after those that it imports.
set(modules dom.js figures.js api.js address.js parts.js chart.js board.js moves.js steering.js
            overview.js match.js heat_map.js tune.js openings.js games.js game.js settings.js run.js
            hand.js play.js main.js)

set(embed "${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake")
set(output "${PROJECT_BINARY_DIR}/generated/page.cpp")
add_custom_command(
  OUTPUT "${output}"
  COMMAND "${CMAKE_COMMAND}" "-DMODULES=${modules}" "-DCHART_JS=${CHART_JS}" "-DOUTPUT=${output}"
          -P "${embed}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS "${embed}" "${CHART_JS}" index.html layout.css board.css ${modules}
  VERBATIM)
add_library(spar_page STATIC "${output}")
target_compile_options(spar_page PRIVATE -Wno-overlength-strings)
