// Cells of comma-separated lines, as spreadsheets write and read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spar {

// RFC 4180 quoting, and an apostrophe before anything that a spreadsheet would take for a formula.
std::string csv_text(std::string_view text);

// The trimmed cells of a line of one name and then numbers, without the empty ones at its end. It
// undoes csv_text. Semicolons or tabs may separate them, and then commas are decimal points.
std::vector<std::string> csv_cells(std::string_view line);

}  // namespace spar
