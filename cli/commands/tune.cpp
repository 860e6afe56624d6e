#include <filesystem>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/local_run.h"
#include "cli/output_file.h"
#include "cli/text/figures.h"
#include "cli/text/summary.h"
#include "coordinator/config/weights_file.h"
#include "engine/input/input_error.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

// Beside the store and named for the run, so that no tune overwrites another's result.
fs::path default_output(const fs::path& store, std::int64_t run) {
  return store.parent_path() / fmt::format("{}-{}-weights.yaml", store.stem().string(), run);
}

void check_output(const fs::path& output, const Arguments& arguments) {
  check_writable(output);
  for (const std::string& kept : {arguments.text("CONFIG"), store_path(arguments)}) {
    std::error_code ignored;
    if (fs::weakly_canonical(fs::absolute(output), ignored) ==
        fs::weakly_canonical(fs::absolute(kept), ignored)) {
      throw InputError({"--output"}, fmt::format("the weights would overwrite {}", kept));
    }
  }
}

std::string weights_file(const Json& summary) {
  const Json& check = summary.at("check");
  const std::int64_t checked = check.at("games");
  std::string text = fmt::format(
      "# Weights for {}, from `spar tune` over {}.\n", summary.at("game").get<std::string>(),
      counted(summary.at("games").get<std::int64_t>() - checked, "game"));
  if (checked > 0) {
    text += fmt::format("# Elo against the starting weights, over {}: {}\n",
                        counted(checked, "game"), elo_text(check));
  }
  return text + weights_yaml(summary.at("weights"));
}

void tune(const Arguments& arguments) {
  const Config config = config_of(arguments, TuneSettings::kKind);
  if (arguments.has("--output")) check_output(arguments.text("--output"), arguments);
  if (config.players.size() > 1) {
    spdlog::warn("only the first player, {}, is tuned; the others play no games",
                 config.players[0]->name);
  }

  Json summary = run_locally(config, arguments);
  const std::string output =
      arguments.text("--output", default_output(store_path(arguments), summary.at("run")).string());
  replace_file(output, weights_file(summary));
  summary["output"] = output;
  print_summary(summary, arguments);
  if (!arguments.has(kJsonOption.name)) {
    fmt::print("Started from {}; wrote the tuned weights to {}\n",
               config.players[0]->weights_source, printable(output));
  }
}

}  // namespace

Command tune_command() {
  std::vector<Option> options = local_run_options();
  options.push_back({.name = "--output",
                     .value = "FILE",
                     .help = "for the tuned weights (default: spar-RUN-weights.yaml)"});
  return {.name = "tune",
          .summary = "Tune a player's weights by self-play, and measure the gain",
          .example = "spar tune configs/loa-tune.yaml --output new.yaml",
          .options = options,
          .run = tune};
}

}  // namespace spar
