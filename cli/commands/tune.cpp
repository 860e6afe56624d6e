#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/engine_options.h"
#include "cli/local_run.h"
#include "cli/output_file.h"
#include "cli/store_options.h"
#include "cli/text/summary.h"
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
  std::vector<fs::path> inputs = store_files(arguments);
  inputs.emplace_back(arguments.text("CONFIG"));
  if (const auto& file = std::get<TuneSettings>(config.settings).parameters_file; !file.empty())
    inputs.push_back(file);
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
  if (config.start_from.book) inputs.push_back(config.start_from.book_file);
  for (const char* flag : {"--engines", "--token-file"}) {
    if (arguments.has(flag)) inputs.emplace_back(arguments.text(flag));
  }
  check_output_file(output, inputs);
}

std::string start_text(const Config& config) {
  const Player& player = *config.players[0];
  if (player.external) return "the parameters' start values";
  const auto is_moved = [&](const Parameter& parameter) {
    return parameter.knob && parameter.start != player.built_in[parameter.knob->index];
  };
  return std::ranges::any_of(std::get<TuneSettings>(config.settings).parameters, is_moved)
             ? "the parameters' start values, over " + player.source
             : player.source;
}

void tune(const Arguments& arguments) {
  const EngineList listed = listed_engines(arguments);
  const Config config = config_of(arguments, TuneSettings::kKind, listed);
  if (arguments.has("--output")) check_output(arguments.text("--output"), config, arguments);

  Json summary = run_locally(config, listed, arguments);
  const std::string text = tuned_file_text(summary, arguments.text("--output"));
  const std::string output =
      arguments.has("--output")
          ? arguments.text("--output")
          : default_output(store_path(arguments), summary.at("run"), text).string();
  replace_file(output, text);
  summary["output"] = output;
  print_summary(summary, arguments);
  if (!arguments.has(kJsonOption.name)) {
    fmt::print("Started from {}; wrote the tuned weights to {}\n", start_text(config),
               printable(output));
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
          .summary = "Tune a player's weights by self-play, and measure the gain",
          .example = "spar init tune loa > tune.yaml && spar tune tune.yaml --output new.yaml",
          .options = options,
          .run = tune};
}

}  // namespace spar
