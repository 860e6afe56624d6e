#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/text/figures.h"
#include "cli/text/summary.h"
#include "cli/text/table.h"
#include "engine/input/words.h"

namespace spar {
namespace {

// Two columns of weights, to fit a screen.
std::string weights_table(const Json& summary) {
  const Json& weights = summary.at("weights");
  const std::size_t height = (weights.size() + 1) / 2;
  std::vector<Row> rows(height + 1);
  rows[0] = {"weight", "start", "tuned", "", "weight", "start", "tuned"};
  std::size_t index = 0;
  for (const auto& [name, value] : weights.items()) {
    Row& row = rows[1 + (index++ % height)];
    if (!row.empty()) row.emplace_back();
    row.insert(row.end(), {name, summary.at("start_weights").at(name).dump(), value.dump()});
  }
  return table(rows, "<>><<>>");
}

std::string check_verdict_text(const Json& check) {
  if (check.at("verdict") == "stronger") {
    return "The tuned weights are stronger than the starting weights. Elo " + elo_text(check);
  }
  if (check.at("verdict") == "weaker") {
    return "The tuned weights are WEAKER than the starting weights; keep those. Elo " +
           elo_text(check);
  }
  return "The tuned weights are NOT shown to be better than the starting weights. Elo " +
         elo_text(check);
}

}  // namespace

std::string tune_text(const Json& summary) {
  std::string text = weights_table(summary) + "\n";
  const Json& check = summary.at("check");
  if (check.is_null()) return text + "The closing match has not begun.\n";
  if (check.at("games") == 0) return text + "Without a closing match, their strength is unknown.\n";
  text += fmt::format("Closing match of {}, tuned against start\n{}",
                      counted(check.at("games"), "game"), head_to_head_text(check));
  if (summary.at("finished").get<bool>()) text += "\n" + check_verdict_text(check) + "\n";
  return text;
}

std::string weights_file_text(const Json& summary) {
  const Json& check = summary.at("check");
  const std::int64_t checked = check.is_null() ? 0 : check.at("games").get<std::int64_t>();
  std::string text = fmt::format(
      "# Weights for {}, from `spar tune` over {}.\n", summary.at("game").get<std::string>(),
      counted(summary.at("games").get<std::int64_t>() - checked, "game"));
  if (checked > 0) {
    text += fmt::format("# Elo against the starting weights, over {}: {}\n",
                        counted(checked, "game"), elo_text(check));
  }
  for (const auto& [name, value] : summary.at("weights").items()) {
    // An option's name may hold anything, and JSON's quoting is YAML's too.
    const bool is_word = lower_case(name).find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos &&
                         lower_case(name) != "null";
    text += fmt::format("{}: {}\n", is_word ? name : Json(name).dump(), value.dump());
  }
  return text;
}

}  // namespace spar
