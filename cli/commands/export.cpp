#include <array>

#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/store_options.h"
#include "cli/text/figures.h"
#include "cli/text/summary.h"
#include "coordinator/exports/exports.h"
#include "coordinator/store/stored_run.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"

namespace spar {
namespace {

constexpr std::array<std::string_view, 8> kFormats = {"pgn",     "jsonl",  "csv",  "positions",
                                                      "weights", "values", "book", "faults"};

void export_run(const Arguments& arguments) {
  const std::string_view format =
      kFormats.at(find_name("format", arguments.text("--format"), kFormats));
  const auto margin = arguments.real("--margin", 0, 50);
  if (margin && format != "book") throw InputError("--margin is for --format book");
  const Store store(store_path(arguments), Store::Access::kRead);
  const StoredRun run(store, find_run(store, arguments.text(kRunOption.name)));
  const Json& summary = run.summary();
  if ((format == "weights" || format == "values") && !summary.contains("weights")) {
    throw InputError(fmt::format("run {} has no tuned weights", run_title(summary)));
  }

  const Write write = [](std::string_view text) { fmt::print("{}", text); };
  if (format == "pgn") export_pgn(run, write);
  if (format == "jsonl") export_json_lines(run, write);
  if (format == "csv") export_csv(run, write);
  if (format == "positions") export_positions(run, write);
  if (format == "faults") export_faults(run, write);
  if (format == "weights") write(weights_file_text(summary));
  if (format == "values") write(value_lines_text(summary));
  if (format == "book") export_book(run, margin.value_or(5) / 100, write);
  if (!summary.at("finished").get<bool>()) {
    spdlog::warn("run {} is unfinished; this is from its first {}", run.row().id,
                 counted(summary.at("games"), "game"));
  }
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write a run's games, positions, weights, book or faults to standard output",
          .example = "spar export latest --format pgn > games.pgn",
          .options = {kRunOption,
                      {.name = "--format",
                       .value = "NAME",
                       .help = "pgn, jsonl, csv, positions, weights, values, book or faults",
                       .required = true},
                      {.name = "--margin",
                       .value = "POINTS",
                       .help = "how far from 50% a book's openings may score (default: 5)"},
                      kStoreOption},
          .run = export_run};
}

}  // namespace spar
