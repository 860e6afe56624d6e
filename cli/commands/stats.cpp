#include <fmt/core.h>

#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/strength_text.h"
#include "engine/base/words.h"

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
  std::optional<SprtState> sprt;
  if (const auto test = read_sprt(arguments)) sprt = {.test = *test, .llr = llr(pairs, *test)};
  if (!arguments.has(kJsonOption.name)) {
    fmt::print("{}", table(strength_rows(pairs, strength(pairs), sprt), "<"));
    return;
  }
  Json figures = {{"pairs", pairs}, {"games", 2 * total(pairs)}};
  figures.update(json_of(strength(pairs)));
  figures["llr"] = sprt ? Json(sprt->llr) : Json();
  figures["sprt"] = json_of(sprt);
  print_json(figures);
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
                  {.name = "--elo1", .value = "Y", .help = "the SPRT's upper hypothesis"},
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
