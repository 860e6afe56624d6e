#include "coordinator/views/strength_text.h"

#include <fmt/format.h>

#include "coordinator/views/figures.h"

namespace spar {
namespace {

std::string verdict_text(const SprtState& sprt) {
  const Sprt& test = sprt.test;
  if (sprt.verdict() == Verdict::kH1)
    return fmt::format("H1 accepted: {:+g} rather than {:+g}", test.elo1, test.elo0);
  if (sprt.verdict() == Verdict::kH0)
    return fmt::format("H0 accepted: {:+g} rather than {:+g}", test.elo0, test.elo1);
  return sprt.out_of_openings.value_or(false)
             ? "undecided, and out of openings: repeating them adds no information; use a larger "
               "book or, if spar knows the rules, more random_plies"
             : "undecided";
}

}  // namespace

std::string elo_text(const Pairs& pairs, const Strength& strength) {
  if (total(pairs) == 0) return "undefined: no pair is played";
  if (!strength.elo) return "undefined: one player won every game";
  if (strength.elo95) return short_elo_text(strength) + " (95%)";
  std::string_view why = "too few games for so large a difference";
  if (!strength.los) why = "too few openings";
  if (!strength.nelo) why = "every distinct pair ended alike";
  return fmt::format("{:+.1f}, interval undefined: {}", *strength.elo, why);
}

std::string short_elo_text(const Strength& strength) {
  if (!strength.elo) return "undefined";
  if (!strength.elo95) return fmt::format("{:+.1f} (no interval)", *strength.elo);
  return fmt::format("{:+.1f} ± {:.1f}", *strength.elo, *strength.elo95);
}

std::string nelo_text(const Strength& strength) {
  return strength.nelo ? fmt::format("{:+.1f}", *strength.nelo) : "undefined";
}

std::string los_text(const Strength& strength) {
  if (!strength.los) return "undefined";
  const double percent = 100 * *strength.los;
  if (percent < 0.1) return "<0.1%";
  return percent > 99.9 ? ">99.9%" : fmt::format("{:.1f}%", percent);
}

std::string pairs_text(const Pairs& pairs) { return fmt::format("[{}]", fmt::join(pairs, ", ")); }

std::string bounds_text(const Sprt& test) {
  return fmt::format("({:.2f}, {:.2f}) for [{:g}, {:g}] {} Elo", test.lower(), test.upper(),
                     test.elo0, test.elo1, kEloModels.at(static_cast<std::size_t>(test.model)));
}

std::vector<Row> strength_rows(const Pairs& pairs, const Strength& strength,
                               const std::optional<SprtState>& sprt) {
  std::vector<Row> rows = {{"Elo", elo_text(pairs, strength)},
                           {"nElo", nelo_text(strength)},
                           {"LOS", los_text(strength)},
                           {"Pairs", pairs_text(pairs) + " for 0 to 2 points"}};
  if (!sprt) return rows;
  rows.push_back({"LLR", fmt::format("{:+.2f} {}", sprt->llr, bounds_text(sprt->test))});
  rows.push_back({"SPRT", verdict_text(*sprt)});
  return rows;
}

std::string scales_text(const ClockScales& scales) {
  return scales.min == scales.max ? fmt::format("{}", scales.min)
                                  : fmt::format("{} to {}", scales.min, scales.max);
}

std::string causes_text(const std::map<std::string, std::int64_t>& causes) {
  std::vector<std::string> parts;
  parts.reserve(causes.size());
  for (const auto& [cause, games] : causes)
    parts.push_back(fmt::format("{} {}", cause, with_commas(games)));
  return parts.empty() ? "none yet" : fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<Row> fault_rows(const FaultCounts& faults) {
  std::vector<Row> rows;
  rows.reserve(faults.by_player.size());
  for (const auto& [player, causes] : faults.by_player)
    rows.push_back({"Faults", fmt::format("{} lost by {}", player, causes_text(causes))});
  return rows;
}

}  // namespace spar
