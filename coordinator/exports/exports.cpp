#include "coordinator/exports/exports.h"

#include <array>
#include <cmath>

#include "engine/input/input_error.h"
#include "engine/input/names.h"

namespace spar {

void export_games(const StoredRun& run, std::string_view format, double margin,
                  const Write& write) {
  constexpr std::array<std::string_view, 6> kNames = {"pgn",       "jsonl",  "csv",
                                                      "positions", "faults", "book"};
  constexpr std::array kExports = {export_pgn, export_json_lines, export_csv, export_positions,
                                   export_faults};
  if (format == "book") {
    if (std::isnan(margin) || margin < 0 || margin > 0.5)
      throw InputError("a book's margin is from 0 to 0.5");
    export_book(run, margin, write);
  } else {
    kExports.at(find_name("format", format, kNames))(run, write);
  }
}

}  // namespace spar
