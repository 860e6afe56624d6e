#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/network.h"
#include "cli/output_file.h"
#include "cli/run_source.h"
#include "cli/store_options.h"
#include "engine/input/input_error.h"

namespace spar {
namespace {

void report(const Arguments& arguments) {
  const auto source = run_source(arguments);
  if (!arguments.has("--output")) {
    fmt::print("{}", source->report(run_of(arguments)));
    return;
  }
  const std::string output = arguments.text("--output");
  std::vector<std::filesystem::path> inputs = store_files(arguments);
  if (arguments.has(kTokenOption.name)) inputs.emplace_back(arguments.text(kTokenOption.name));
  check_output_file(output, inputs);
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
                {.name = "--output", .value = "FILE", .help = "where (default: standard output)"}},
               run_source_options()}),
          .run = report};
}

}  // namespace spar
