#include "coordinator/exports/weights.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/tune/tune.h"
#include "coordinator/views/csv.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/strength_text.h"
#include "engine/base/words.h"

namespace spar {
namespace {

const TuneResults& tune_in(const Summary& summary) {
  if (const auto* tune = summary.results_as<TuneResults>()) return *tune;
  throw InputError(fmt::format("run {} has no tuned weights", summary.run));
}

}  // namespace

std::string weights_file_text(const Summary& summary) {
  const TuneResults& tune = tune_in(summary);
  const std::int64_t checked = tune.check ? tune.check->games() : 0;
  std::string text = fmt::format("# Weights for {}, from `spar tune` over {}.\n", summary.game,
                                 counted(summary.games - checked, "game"));
  if (tune.check && checked > 0) {
    text +=
        fmt::format("# Elo against the starting weights, over {}: {}\n", counted(checked, "game"),
                    elo_text(tune.check->pairs, tune.check->strength));
  }
  for (const auto& [name, value] : tune.weights) {
    // An option's name may hold anything, and JSON's quoting is YAML's too.
    const bool is_word = lower_case(name).find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos &&
                         lower_case(name) != "null";
    text += fmt::format("{}: {}\n", is_word ? name : Json(name).dump(), value);
  }
  return text;
}

std::string value_lines_text(const Summary& summary) {
  std::string text;
  for (const auto& [name, value] : tune_in(summary).weights)
    text += fmt::format("{}, {}\n", csv_text(name), value);
  return text;
}

}  // namespace spar
