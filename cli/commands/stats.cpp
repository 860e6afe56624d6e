#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/text/summary.h"
#include "cli/text/table.h"
#include "coordinator/stats/figures_json.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"
#include "engine/input/words.h"

namespace spar {
namespace {

// Also as other runners print them: "[12, 80, 0, 95, 17]".
Pairs read_pairs(std::string_view text) {
  constexpr std::int64_t kMostPairs = 1'000'000'000'000;
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const auto counts =
      text.find(',') == std::string_view::npos ? split_words(text) : split(text, ',');
  Pairs pairs{};
  if (counts.size() != pairs.size()) {
    throw InputError(fmt::format(
        "--pairs takes five counts, of the pairs worth 0, 0.5, 1, 1.5 and 2 points; {} has {}",
        quote(text), counts.size()));
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i] = parse_integer("a count of --pairs", trim(counts[i]), 0, kMostPairs);
  }
  return pairs;
}

std::optional<Sprt> read_sprt(const Arguments& arguments) {
  const auto elo0 = arguments.real("--elo0", -Sprt::kWidestBound, Sprt::kWidestBound);
  const auto elo1 = arguments.real("--elo1", -Sprt::kWidestBound, Sprt::kWidestBound);
  if (!elo0 || !elo1) {
    for (const char* flag : {"--elo0", "--elo1", "--model", "--alpha", "--beta"}) {
      if (arguments.has(flag)) throw InputError("an SPRT needs both --elo0 and --elo1");
    }
    return std::nullopt;
  }
  if (*elo1 <= *elo0) throw InputError("--elo1 must be above --elo0");
  Sprt sprt{.elo0 = *elo0, .elo1 = *elo1};
  sprt.model = static_cast<EloModel>(
      find_name("model", arguments.text("--model", kEloModels[0]), kEloModels));
  sprt.alpha = arguments.real("--alpha", Sprt::kLeastError, Sprt::kMostError).value_or(sprt.alpha);
  sprt.beta = arguments.real("--beta", Sprt::kLeastError, Sprt::kMostError).value_or(sprt.beta);
  return sprt;
}

void stats(const Arguments& arguments) {
  const Pairs pairs = read_pairs(arguments.text("--pairs"));
  const auto sprt = read_sprt(arguments);
  Json figures = {{"pairs", pairs}, {"games", 2 * total(pairs)}};
  figures.update(strength_json(strength(pairs)));
  figures["llr"] = sprt ? Json(llr(pairs, *sprt)) : Json();
  figures["sprt"] = sprt ? sprt_json(*sprt, pairs) : Json();
  fmt::print("{}", arguments.has(kJsonOption.name) ? figures.dump() + "\n"
                                                   : table(figure_rows(figures), "<"));
}

}  // namespace

Command stats_command() {
  return {
      .name = "stats",
      .summary = "Compute Elo and an SPRT's state from counts of pairs",
      .example = "spar stats --pairs 3,18,41,29,9 --elo0 0 --elo1 5",
      .options = {{.name = "--pairs",
                   .value = "A,B,C,D,E",
                   .help = "the pairs worth 0, 0.5, 1, 1.5 and 2 points",
                   .required = true},
                  {.name = "--elo0", .value = "X", .help = "the SPRT's lower hypothesis"},
                  {.name = "--elo1", .value = "Y", .help = "and its upper one"},
                  {.name = "--model",
                   .value = "NAME",
                   .help = "normalized (default) or logistic",
                   .choices = choices_of<kEloModels>},
                  {.name = "--alpha", .value = "P", .help = "chance of a false H1 (default: 0.05)"},
                  {.name = "--beta", .value = "P", .help = "chance of a false H0 (default: 0.05)"},
                  kJsonOption},
      .run = stats};
}

}  // namespace spar
