#include "coordinator/exports/weights.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/config/values_file.h"
#include "coordinator/csv.h"
#include "coordinator/figures.h"
#include "engine/input/input_error.h"
#include "engine/input/words.h"

namespace spar {
namespace {

const Json& weights_in(const Json& summary) {
  if (summary.contains("weights")) return summary.at("weights");
  throw InputError(fmt::format("run {} has no tuned weights", summary.at("run").dump()));
}

}  // namespace

std::string weights_file_text(const Json& summary) {
  const Json& weights = weights_in(summary);
  const Json& check = summary.at("check");
  const std::int64_t checked = check.is_null() ? 0 : check.at("games").get<std::int64_t>();
  std::string text = fmt::format(
      "# Weights for {}, from `spar tune` over {}.\n", summary.at("game").get<std::string>(),
      counted(summary.at("games").get<std::int64_t>() - checked, "game"));
  if (checked > 0) {
    text += fmt::format("# Elo against the starting weights, over {}: {}\n",
                        counted(checked, "game"), elo_text(check));
  }
  for (const auto& [name, value] : weights.items()) {
    // An option's name may hold anything, and JSON's quoting is YAML's too.
    const bool is_word = lower_case(name).find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos &&
                         lower_case(name) != "null";
    text += fmt::format("{}: {}\n", is_word ? name : Json(name).dump(), value.dump());
  }
  return text;
}

std::string value_lines_text(const Json& summary) {
  std::string text;
  for (const auto& [name, value] : weights_in(summary).items())
    text += fmt::format("{}, {}\n", csv_text(name), value.dump());
  return text;
}

std::string tuned_file_text(const Json& summary, const std::string& file) {
  return holds_value_lines(file) ? value_lines_text(summary) : weights_file_text(summary);
}

}  // namespace spar
