// A reader for each format of game records. record_file.h picks among them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/text_file.h"
#include "engine/records/record.h"

namespace spar {

// Enough for an SGF game that branches at every ply.
inline constexpr int kDeepestVariation = 1000;

// A line that begins so begins a game, even within a comment or variation that was never closed.
inline constexpr std::string_view kEventTag = "[Event \"";

// An object a line, with `moves` and optionally `position`, `rules`, `variant`, `result`, `first`
// and `second`.
std::optional<Record> read_json_line(TextFile& file);

// PGN, or just its numbered move text.
RecordReader move_text_reader(TextFile& file, Notation notation);
// The one game of `text`, which is part of the line last read.
Record read_moves_of_line(TextFile& file, Notation notation, std::string text);

// TSV or CSV with move text in the column `pgn`, as is lichess's list of openings.
RecordReader opening_list_reader(TextFile& file, Notation notation);
bool is_opening_list_header(std::string_view line);

// EPD, FEN or "startpos" on each line, optionally followed by the word "moves" and turns.
std::optional<Record> read_epd_line(TextFile& file, Notation notation);
Record read_position(std::string line, const Location& where, Notation notation);
bool begins_with_position(std::string_view line);

RecordReader sgf_reader(TextFile& file);

// Whether the whole line is a comment: it begins with '#', '%', ';' or "//".
bool is_comment_line(std::string_view line);
// The next line that is neither blank nor a comment.
std::optional<std::string> next_filled_line(TextFile& file);

}  // namespace spar
