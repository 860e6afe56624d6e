// A reader for each format of game records. record_file.h picks among them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/input/text_file.h"
#include "engine/records/record.h"

namespace spar {

// Enough for an SGF game that branches at every ply.
inline constexpr int kDeepestVariation = 1000;

// An object a line, with `moves` and optionally `position`, `rules`, `result`, `first`, `second`.
std::unique_ptr<RecordReader> read_json_lines(TextFile& file);

// PGN, or just its numbered move text.
std::unique_ptr<RecordReader> read_move_text(TextFile& file, Notation notation);

// A position or "startpos" on each line, optionally followed by the word "moves" and turns.
std::unique_ptr<RecordReader> read_position_lines(TextFile& file, Notation notation);

std::unique_ptr<RecordReader> read_sgf(TextFile& file);

// Whether the whole line is a comment: it begins with '#', '%', ';' or "//".
bool is_comment_line(std::string_view line);
// The next line that is neither blank nor a comment.
std::optional<std::string> next_filled_line(TextFile& file);

}  // namespace spar
