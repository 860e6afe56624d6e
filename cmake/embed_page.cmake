# Run in the page's folder, this writes its sources and Chart.js into the C++ file OUTPUT. A report is
# one file, so ESBUILD bundles main.js with all that it imports.
execute_process(COMMAND "${ESBUILD}" main.js --bundle --format=esm --log-level=warning
                OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)

file(READ index.html html)
file(READ layout.css layout)
file(READ board.css board)
file(READ "${CHART_JS}" charts)
string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" charts "${charts}")

file(WRITE "${OUTPUT}" "// Generated from coordinator/api/page.
#include \"coordinator/api/http/page.h\"
using std::string_view_literals::operator\"\"sv;
const std::string_view spar::kPageHtml = R\"embedded(${html})embedded\"sv;
const std::string_view spar::kPageStyle = R\"embedded(${layout}${board})embedded\"sv;
const std::string_view spar::kPageScript = R\"embedded(${script})embedded\"sv;
const std::string_view spar::kChartLibrary = R\"embedded(${charts})embedded\"sv;
")
