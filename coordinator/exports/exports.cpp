#include "coordinator/exports/exports.h"

#include <array>
#include <cmath>

#include "coordinator/exports/weights.h"
#include "coordinator/store/stored_run.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"

namespace spar {

void export_run(const StoredRun& run, std::string_view format, double margin, const Write& write) {
  if (format == "book") {
    if (std::isnan(margin) || margin < 0 || margin > 50)
      throw InputError("a book's margin is from 0 to 50");
    export_book(run, margin / 100, write);
    return;
  }
  const auto weights = [](const StoredRun& tune, const Write& to) {
    to(weights_file_text(tune.summary()));
  };
  const auto values = [](const StoredRun& tune, const Write& to) {
    to(value_lines_text(tune.summary()));
  };
  const std::array exports = {export_pgn, export_json_lines, export_csv,   export_positions,
                              +weights,   +values,           export_faults};
  exports.at(find_name("format", format, kExportFormats))(run, write);
}

}  // namespace spar
