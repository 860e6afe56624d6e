find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js
          DOC "Chart.js 3, as one script" REQUIRED)
find_program(ESBUILD esbuild REQUIRED)

# find_sources has CMake run again when this folder gains a file.
file(GLOB sources *.css *.html *.js)
set(embed "${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake")
set(output "${PROJECT_BINARY_DIR}/generated/page.cpp")
add_custom_command(
  OUTPUT "${output}"
  COMMAND "${CMAKE_COMMAND}" "-DESBUILD=${ESBUILD}" "-DCHART_JS=${CHART_JS}" "-DOUTPUT=${output}"
          -P "${embed}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS "${embed}" "${CHART_JS}" ${sources}
  VERBATIM)
add_library(spar_page STATIC "${output}")
target_compile_options(spar_page PRIVATE -Wno-overlength-strings)
