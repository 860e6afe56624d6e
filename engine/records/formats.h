// A reader for each format of game records. record_file.h picks among them.
#pragma once

#include <memory>

#include "engine/input/text_file.h"
#include "engine/records/record.h"

namespace spar {

// An object a line, with `moves` and optionally `position`, `rules` and `result`.
std::unique_ptr<RecordReader> read_json_lines(TextFile& file);

// Numbered move text, with comments and variations.
std::unique_ptr<RecordReader> read_move_text(TextFile& file);

}  // namespace spar
