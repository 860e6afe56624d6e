#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "cli/runs/run_source.h"

namespace spar {
namespace {

void report(const Arguments& arguments) {
  const auto source = run_source(arguments);
  if (!arguments.has("--output")) {
    fmt::print("{}", source->report(run_of(arguments)));
    return;
  }
  const std::string output = arguments.text("--output");
  check_output_file(output, files_in_use(arguments));
  replace_file(output, source->report(run_of(arguments)));
  spdlog::info("wrote {}", printable(output));
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Write a run as one HTML file, with its charts and last games",
          .example = "spar report latest --output report.html",
          .options = joined(
              {{kRunOption,
                {.name = "--output", .value = "FILE", .help = "write it here (default: stdout)"}},
               run_source_options()}),
          .run = report};
}

}  // namespace spar
