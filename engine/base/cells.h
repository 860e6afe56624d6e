// The cells of a line of CSV or TSV.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/text_file.h"

namespace spar {

// Adds to `line`, just read, the further lines of any quoted cell that it leaves open, as a
// spreadsheet saves a note with a line break. Throws InputError if the quote is never closed.
void complete_row(TextFile& file, std::string& line);

// The first comma, semicolon or tab that stands outside quotes, and a comma if there is none.
char separator_of(std::string_view line);

// Trimmed and unquoted, without the empty ones at the end of the line.
std::vector<std::string> split_cells(std::string_view line, char separator);

}  // namespace spar
