// A stored run in the formats of `spar export`. Each streams its text to `write`, and throws
// InputError before the first piece if the run has no such thing. See docs/records.md.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "coordinator/model/config.h"
#include "engine/records/training.h"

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

// Returns a note of its size.
std::string export_polyglot(const StoredRun& run, const Write& write);

// Games that a fault ended are left out, and those that repeat another. Returns a note of how many
// positions were written and left out.
std::string export_training_data(const StoredRun& run, TrainingFormat format, bool keeps_noise,
                                 const Write& write);

inline constexpr double kUsualBookMargin = 5;

inline constexpr std::array<std::string_view, 14> kExportFormats = {
    "pgn",     "jsonl", "csv", "positions", "weights",    "values",       "faults",
    "summary", "book",  "epd", "polyglot",  "viriformat", "marlinformat", "bulletformat"};

struct ExportOptions {
  std::string format;
  double margin = kUsualBookMargin;   // Of a book, in percentage points.
  std::optional<ScoreWindow> scores;  // In its place.
  bool keeps_noise = false;           // In training data.
};

// As `book` or `epd`: the openings within the margin or the scores, no two of them reaching the
// same position or mirror images of it. Returns a note of their number.
std::string export_book(const StoredRun& run, const ExportOptions& options, const Write& write);

// In any of those formats. Returns a note for people, which may be empty.
std::string export_run(const StoredRun& run, const ExportOptions& options, const Write& write);

}  // namespace spar
