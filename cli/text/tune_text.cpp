#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/text/summary.h"
#include "cli/text/table.h"
#include "coordinator/figures.h"

namespace spar {
namespace {

// In two columns if they are many, to fit a screen.
std::string values_table(const Json& parameters) {
  const Row head = {"name", "start", "tuned"};
  const std::size_t columns = parameters.size() > 8 ? 2 : 1;
  const std::size_t height = (parameters.size() + columns - 1) / columns;
  std::vector<Row> rows(height + 1);
  const auto add = [](Row& row, const Row& cells) {
    if (!row.empty()) row.emplace_back();
    row.insert(row.end(), cells.begin(), cells.end());
  };
  for (std::size_t column = 0; column < columns; ++column) add(rows[0], head);
  std::size_t index = 0;
  for (const Json& parameter : parameters) {
    add(rows[1 + (index++ % height)],
        {parameter.at("name"), parameter.at("start").dump(), parameter.at("value").dump()});
  }
  return table(rows, "<>><<>>");
}

// To two digits, but whole numbers whole.
std::string rough_text(double value) {
  return value >= 10 ? fmt::format("{:.0f}", value) : fmt::format("{:.2g}", value);
}

std::string findings_table(const Json& parameters) {
  static const std::map<std::string, std::string> kVerdicts = {
      {"determined", "determined"},
      {"at_bound", "best at its bound"},
      {"rough", "matters; needs more games"},
      {"no_effect", "does not matter"},
      {"unknown", "too few games to tell"}};
  std::vector<Row> rows = {{"name", "start", "tuned", "(95%)", "off by", "costs Elo", ""}};
  for (const Json& parameter : parameters) {
    const Json& value95 = parameter.at("value95");
    const Json& cost = parameter.at("elo_cost");
    rows.push_back({parameter.at("name"), parameter.at("start").dump(),
                    parameter.at("value").dump(),
                    value95.is_null() ? "" : "± " + rough_text(value95),
                    cost.is_null() ? "" : rough_text(parameter.at("probe_width")),
                    cost.is_null() ? ""
                                   : fmt::format("{:.1f} ± {:.1f}", cost.get<double>(),
                                                 parameter.at("elo_cost95").get<double>()),
                    kVerdicts.at(parameter.at("verdict"))});
  }
  return table(rows, "<>><>><");
}

std::string progress_table(const Json& summary) {
  if (summary.at("progress_checks").empty()) return "";
  std::vector<Row> rows = {{"games learnt from", "Elo against the start"}};
  for (const Json& check : summary.at("progress_checks"))
    rows.push_back({with_commas(check.at("learnt_games")), short_elo_text(check)});
  if (const Json& check = summary.at("check"); !check.is_null() && check.at("games") > 0)
    rows.push_back({with_commas(summary.at("learnt_games")), short_elo_text(check)});
  return table(rows, ">") + "\n";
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
  const Json& parameters = summary.at("parameters");
  std::string text = fmt::format(
      "Tuned by {}\n{}\n{}", summary.at("method").get<std::string>(),
      parameters.at(0).contains("verdict") ? findings_table(parameters) : values_table(parameters),
      progress_table(summary));
  const Json& check = summary.at("check");
  if (check.is_null()) return text + "The closing match has not begun.\n";
  if (check.at("games") == 0) return text + "Without a closing match, their strength is unknown.\n";
  text += fmt::format("Closing match of {}, tuned against start\n{}",
                      counted(check.at("games"), "game"), head_to_head_text(check));
  if (summary.at("finished").get<bool>()) text += "\n" + check_verdict_text(check) + "\n";
  return text;
}

}  // namespace spar
