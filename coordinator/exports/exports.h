// A stored run in the formats of `spar export`. Each streams its text to `write`, and throws
// InputError before the first piece if the run has no such thing. See docs/records.md.
#pragma once

#include <array>
#include <functional>
#include <string_view>

namespace spar {

class StoredRun;

using Write = std::function<void(std::string_view)>;

void export_pgn(const StoredRun& run, const Write& write);
void export_json_lines(const StoredRun& run, const Write& write);
void export_csv(const StoredRun& run, const Write& write);
void export_positions(const StoredRun& run, const Write& write);
void export_faults(const StoredRun& run, const Write& write);
// For a commit message, with the other stages of its test.
void export_summary(const StoredRun& run, const Write& write);

// The openings whose expected score is within `margin` of a half, no two of them reaching the same
// position or mirror images of it.
void export_book(const StoredRun& run, double margin, const Write& write);

inline constexpr double kUsualBookMargin = 5;

inline constexpr std::array<std::string_view, 9> kExportFormats = {
    "pgn", "jsonl", "csv", "positions", "weights", "values", "faults", "summary", "book"};

// In any of those formats. Only a book has a `margin`, in percentage points.
void export_run(const StoredRun& run, std::string_view format, double margin, const Write& write);

}  // namespace spar
