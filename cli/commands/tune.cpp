#include "coordinator/runs/tune/tune.h"

#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "cli/arguments/engine_options.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "cli/runs/local_run.h"
#include "coordinator/exports/weights.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

bool holds_other_text(const fs::path& file, const std::string& text) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return false;
  std::ifstream in(file, std::ios::binary);
  return !std::equal(text.begin(), text.end(), std::istreambuf_iterator<char>(in), {});
}

// Beside the store and named for the run. It never replaces a file of other weights, which an
// earlier store of the same name may have left.
fs::path default_output(const fs::path& store, std::int64_t run, const std::string& text) {
  const std::string stem = fmt::format("{}-{}-weights", store.stem().string(), run);
  fs::path file = store.parent_path() / (stem + ".yaml");
  for (int copy = 2; holds_other_text(file, text); ++copy) {
    file.replace_filename(fmt::format("{}-{}.yaml", stem, copy));
  }
  return file;
}

// Replacing the starting weights would lose them to a worse result, and make the same command a
// different run.
void check_output(const fs::path& output, const Config& config, const Arguments& arguments) {
  std::vector<fs::path> inputs = files_in_use(arguments);
  inputs.emplace_back(arguments.text("CONFIG"));
  const auto& tune = config.settings_as<TuneSettings>();
  if (!tune.parameters_file.empty()) inputs.push_back(tune.parameters_file);
  if (tune.positions_file) inputs.push_back(tune.positions_file->path);
  for (const SharedPlayer& player : config.players) {
    inputs.insert(inputs.end(), player->files.begin(), player->files.end());
    const External* external = player->external.get();
    if (external == nullptr || !external->program) continue;
    const Program& program = *external->program;
    inputs.push_back(program.file);
    for (const std::string& word : program.args) inputs.push_back(program.folder / word);
    for (const OptionValue& option : player->options)
      inputs.push_back(program.folder / option.value);
  }
  if (const auto& book = config.start_from.book_file) inputs.push_back(book->path);
  check_output_file(output, inputs);
}

std::string start_text(const Config& config) {
  const Player& player = *config.players[0];
  if (player.external) return "the parameters' start values";
  const auto is_moved = [&](const Parameter& parameter) {
    return parameter.tunable && parameter.start != player.built_in[parameter.tunable->index];
  };
  return std::ranges::any_of(config.settings_as<TuneSettings>().parameters, is_moved)
             ? "the parameters' start values, over " + player.source
             : player.source;
}

void tune(const Arguments& arguments) {
  const EngineList listed = listed_engines(arguments);
  const Config config = config_of(arguments, "tune", listed);
  if (arguments.has("--output")) check_output(arguments.text("--output"), config, arguments);

  RunResult result = run_locally(config, listed, arguments);
  if (arguments.has("--output")) {
    write_tuned_file(result, arguments.text("--output"), "--db " + store_path(arguments));
  } else {
    const std::string text = weights_file_text(result);
    const fs::path output = default_output(store_path(arguments), result.run, text);
    replace_file(output, text);
    result.output = output.string();
  }
  print_result(result, arguments);
  if (!arguments.has(kJsonOption.name) && result.output) {
    fmt::print("Started from {}; wrote the tuned {} to {}\n", start_text(config),
               config.players[0]->external ? "options" : "weights", printable(*result.output));
  }
}

}  // namespace

Command tune_command() {
  std::vector<Option> options = local_run_options();
  options.push_back(
      {.name = "--output",
       .value = "FILE",
       .help =
           "for the result: YAML, or `name, value` if FILE.csv (default: DB-RUN-weights.yaml)"});
  return {.name = "tune",
          .summary = "Tune an engine's weights or options by self-play, and measure the gain",
          .example = "spar init tune loa > tune.yaml && spar tune tune.yaml --output new.yaml",
          .options = options,
          .run = tune};
}

}  // namespace spar
