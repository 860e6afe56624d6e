#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/run_source.h"
#include "cli/store_options.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"

namespace spar {
namespace {

void write_export(const Arguments& arguments) {
  const std::string_view format =
      kExportFormats.at(find_name("format", arguments.text("--format"), kExportFormats));
  const auto margin = arguments.real("--margin", 0, 50);
  if (margin && format != "book") throw InputError("--margin is for --format book");
  const auto source = run_source(arguments);
  const Json summary = source->status(run_of(arguments));
  source->export_run(summary.at("run").dump(), format, margin.value_or(kUsualBookMargin),
                     [](std::string_view text) { fmt::print("{}", text); });
  if (!summary.at("finished").get<bool>()) {
    spdlog::warn("run {} is unfinished; this is from its games so far", summary.at("run").dump());
  }
}

}  // namespace

Command export_command() {
  return {
      .name = "export",
      .summary = "Write a run's games, positions, weights, book or faults to standard output",
      .example = "spar export latest --format pgn > games.pgn",
      .options = joined({{kRunOption,
                          {.name = "--format",
                           .value = "NAME",
                           .help = "pgn, jsonl, csv, positions, weights, values, book or faults",
                           .required = true,
                           .choices = choices_of<kExportFormats>},
                          {.name = "--margin",
                           .value = "POINTS",
                           .help = "how far from 50% a book's openings may score (default: 5)"}},
                         run_source_options()}),
      .run = write_export};
}

}  // namespace spar
