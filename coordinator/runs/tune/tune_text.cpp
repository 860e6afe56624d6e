#include <fmt/format.h>

#include "coordinator/runs/tune/tune.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/strength_text.h"

namespace spar {
namespace {

// In two columns if they are many, to fit a screen.
std::string values_table(std::span<const TunedParameter> parameters) {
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
  for (const TunedParameter& parameter : parameters) {
    add(rows[1 + (index++ % height)],
        {parameter.name, fmt::to_string(parameter.start), fmt::to_string(parameter.value)});
  }
  return table(rows, "<>><<>>");
}

// To two digits, but whole numbers whole.
std::string rough_text(double value) {
  return value >= 10 ? fmt::format("{:.0f}", value) : fmt::format("{:.2g}", value);
}

std::string findings_table(std::span<const TunedParameter> parameters) {
  constexpr std::array kMeanings = {"determined", "best at its bound", "matters; needs more games",
                                    "little or no effect", "too few games to tell"};
  std::vector<Row> rows = {{"name", "start", "tuned", "(95%)", "off by", "costs Elo", ""}};
  for (const TunedParameter& parameter : parameters) {
    const Finding found = parameter.finding.value_or(Finding());
    rows.push_back(
        {parameter.name, fmt::to_string(parameter.start), fmt::to_string(parameter.value),
         parameter.value95 ? "± " + rough_text(*parameter.value95) : "",
         found.cost ? rough_text(found.width) : "",
         found.cost && found.cost95 ? fmt::format("{:.1f} ± {:.1f}", *found.cost, *found.cost95)
                                    : "",
         kMeanings.at(static_cast<std::size_t>(found.verdict))});
  }
  return table(rows, "<>><>><");
}

std::string parameter_tables(const TuneResults& tune) {
  std::vector<TunedParameter> plain;
  std::vector<TunedParameter> judged;
  for (const TunedParameter& parameter : tune.parameters)
    (parameter.finding ? judged : plain).push_back(parameter);
  std::string text = plain.empty() ? "" : values_table(plain) + "\n";
  const auto unfitted = std::ranges::count_if(
      plain, [](const TunedParameter& parameter) { return !parameter.method; });
  if (tune.score_scale && unfitted > 0) {
    text +=
        fmt::format("Regression has left {} alone: frozen, or not seen to move the evaluation.\n\n",
                    counted(unfitted, "option"));
  }
  if (tune.score_scale && tune.obeys_searchmoves == false)
    text += "The engine does not obey `go searchmoves`. Regression gains more if it does.\n\n";
  return judged.empty() ? text : text + findings_table(judged) + "\n";
}

std::string progress_table(const TuneResults& tune) {
  if (tune.progress_checks.empty()) return "";
  std::vector<Row> rows = {{"games learnt from", "Elo against the start"}};
  for (const ProgressCheck& check : tune.progress_checks)
    rows.push_back({with_commas(check.learnt_games), short_elo_text(check.strength)});
  if (tune.check && tune.check->games() > 0)
    rows.push_back({with_commas(tune.learnt_games), short_elo_text(tune.check->strength)});
  return table(rows, ">") + "\n";
}

std::string closing_text(const ClosingMatch& match) {
  constexpr std::array kConclusions = {"WEAKER than the starting weights; keep those",
                                       "NOT shown to be better than the starting weights",
                                       "stronger than the starting weights"};
  if (match.games() == 0) return "Without a closing match, their strength is unknown.\n";
  std::string text = fmt::format("Closing match of {}, tuned against start\n{}",
                                 counted(match.games(), "game"), pairing_text(match));
  if (!match.verdict) return text;
  return fmt::format("{}\nThe tuned weights are {}. Elo {}\n", text,
                     kConclusions.at(static_cast<std::size_t>(*match.verdict)),
                     elo_text(match.pairs, match.strength));
}

}  // namespace

std::string probing_text(double probed) { return fmt::format("probing {:.0f}%", 100 * probed); }

std::string tune_headline(const Summary& summary) {
  const auto& tune = *summary.results_as<TuneResults>();
  if (tune.probed) return probing_text(*tune.probed);
  return tune.check ? "Elo " + short_elo_text(tune.check->strength) : "";
}

std::string tune_text(const Summary& summary, int /*top*/) {
  const auto& tune = *summary.results_as<TuneResults>();
  if (tune.parameters.empty()) return "No worker has read the engine's options.\n";
  return fmt::format("Tuned by {}\n{}{}{}", name_of(tune.method), parameter_tables(tune),
                     progress_table(tune),
                     tune.check ? closing_text(*tune.check) : "The closing match has not begun.\n");
}

}  // namespace spar
