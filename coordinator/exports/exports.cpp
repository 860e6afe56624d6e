#include "coordinator/exports/exports.h"

#include <fmt/core.h>

#include "coordinator/exports/weights.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/store/stored_run.h"
#include "engine/base/names.h"

namespace spar {

void export_summary(const StoredRun& run, const Write& write) {
  std::vector<Summary> stages;
  for (const RunRow& row : run.stages()) {
    RunStatus status = StoredRun(run.store(), row).status(false);
    // A later stage may not have been loaded yet.
    if (row.id <= run.row().id || status.results.has_value()) stages.push_back(std::move(status));
  }
  std::string text = commit_message_text(stages);
  const RunRow last = run.store().run(stages.back().run).value_or(run.row());
  if (stages.back().results_as<MatchResults>()->passed() != nullptr &&
      Json::parse(last.config).contains(Json::json_pointer("/labels/then")))
    text.insert(0, fmt::format("The stage after run {} has no result.\n", last.id));
  write(text);
}

std::string export_run(const StoredRun& run, const ExportOptions& options, const Write& write) {
  const std::string& format = options.format;
  if (run.row().is_kept() && (format == "positions" || training_format(format)))
    throw InputError(
        fmt::format("run {} is a table of openings, and no training data", run.row().id));
  if (const auto training = training_format(format))
    return export_training_data(run, *training, options.keeps_noise, write);
  if (format == "book" || format == "epd") return export_book(run, options, write);
  if (format == "polyglot") return export_polyglot(run, write);
  const auto weights = [](const StoredRun& tune, const Write& to) {
    to(weights_file_text(tune.summary()));
  };
  const auto values = [](const StoredRun& tune, const Write& to) {
    to(value_lines_text(tune.summary()));
  };
  const std::array exports = {export_pgn, export_json_lines, export_csv,    export_positions,
                              +weights,   +values,           export_faults, export_summary};
  exports.at(find_name("format", format, kExportFormats))(run, write);
  return "";
}

}  // namespace spar
