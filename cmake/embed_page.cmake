# Run in the page's folder, this writes its sources and Chart.js into the C++ file OUTPUT. A report is
# one file, so the MODULES are joined into one: their imports go, and their top-level names must differ.
set(script "")
foreach(module IN LISTS MODULES)
  file(READ ${module} text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "\n${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "${text}")
endforeach()

file(READ index.html html)
file(READ layout.css layout)
file(READ board.css board)
file(READ "${CHART_JS}" charts)
string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" charts "${charts}")

file(WRITE "${OUTPUT}" "// Generated from coordinator/web/page.
#include \"coordinator/web/page.h\"
using std::string_view_literals::operator\"\"sv;
const std::string_view spar::kPageHtml = R\"embedded(${html})embedded\"sv;
const std::string_view spar::kPageStyle = R\"embedded(${layout}${board})embedded\"sv;
const std::string_view spar::kPageScript = R\"embedded(${script})embedded\"sv;
const std::string_view spar::kChartLibrary = R\"embedded(${charts})embedded\"sv;
")
