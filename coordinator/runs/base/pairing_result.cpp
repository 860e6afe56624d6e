#include "coordinator/runs/base/pairing_result.h"

#include <fmt/core.h>

#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/strength_text.h"

namespace spar {
namespace {

bool has_repeats(const PairingResult& result) {
  return total(result.distinct_pairs) < total(result.pairs);
}

// A few openings may come twice by chance, which is not worth a word.
bool has_few_openings(const PairingResult& result) {
  return 20 * result.distinct_openings < 19 * total(result.distinct_pairs);
}

}  // namespace

Evidence PairingResult::raw_evidence() const {
  Evidence raw = evidence_of(distinct_pairs);
  raw.pairs = effective_pairs.value_or(raw.pairs);
  return raw;
}

Evidence PairingResult::evidence() const {
  const Evidence raw = raw_evidence();
  if (!luck) return raw;
  return {.pairs = raw.pairs * luck->worth, .score = luck->score, .variance = raw.variance};
}

static void map_fields(LuckResult& luck, JsonFields& field) {
  field("score", luck.score);
  field("worth", luck.worth);
}

void map_fields(PairingResult& result, JsonFields& field) {
  field("players", result.players);
  field.derived("games", result.games());
  field("wins", result.wins);
  field("draws", result.draws);
  field("losses", result.losses);
  field("pairs", result.pairs);
  field("distinct_pairs", result.distinct_pairs);
  field("distinct_openings", result.distinct_openings);
  field.if_present("effective_pairs", result.effective_pairs);
  field("endings", result.endings);
  map_fields(result.faults, field);
  field("first_score", result.first_score);
  field("luck", result.luck);
  map_fields(result.strength, field);
  const Strength raw = result.luck ? strength(result.raw_evidence()) : result.strength;
  field.derived("raw_elo", json_of(raw.elo));
  field.derived("raw_elo95", json_of(raw.elo95));
}

std::optional<std::string> discount_text(const PairingResult& result) {
  if (!has_repeats(result) && !has_few_openings(result)) return std::nullopt;
  const double pairs = result.effective_pairs.value_or(total(result.distinct_pairs));
  return "count as " + counted(std::llround(pairs), "pair");
}

std::optional<std::string> first_mover_text(std::span<const PairingResult> results) {
  std::int64_t games = 0;
  std::int64_t draws = 0;
  double points = 0;
  for (const PairingResult& result : results) {
    if (!result.first_score) continue;
    games += result.games();
    draws += result.draws;
    points += *result.first_score * static_cast<double>(result.games());
  }
  if (games == 0) return std::nullopt;
  const std::int64_t wins = (std::llround(2 * points) - draws) / 2;
  return fmt::format("scored {:.1f}%: {} won, {} drawn, {} lost",
                     100 * points / static_cast<double>(games), with_commas(wins),
                     with_commas(draws), with_commas(games - wins - draws));
}

std::vector<Row> pairing_rows(const PairingResult& result, const std::optional<SprtState>& sprt) {
  std::vector<Row> rows = {
      {"Games", fmt::format("{} won, {} drawn, {} lost", with_commas(result.wins),
                            with_commas(result.draws), with_commas(result.losses))},
      {"Endings", causes_text(result.endings)}};
  if (const auto text = first_mover_text({&result, 1})) rows.push_back({"First mover", *text});
  std::ranges::move(fault_rows(result.faults), std::back_inserter(rows));
  if (has_repeats(result)) {
    rows.push_back({"Distinct", fmt::format("only {} of {}; the estimates use only these: {}",
                                            with_commas(total(result.distinct_pairs)),
                                            counted(total(result.pairs), "pair"),
                                            pairs_text(result.distinct_pairs))});
  }
  if (const auto discount = discount_text(result); discount && has_few_openings(result)) {
    rows.push_back({"Openings", fmt::format("only {}, so the games {}",
                                            with_commas(result.distinct_openings), *discount)});
  }
  if (result.luck) {
    rows.push_back(
        {"Luck", fmt::format("taken out, so each game counts for {:.1f}; as played, Elo {}",
                             result.luck->worth, short_elo_text(strength(result.raw_evidence())))});
  }
  std::ranges::move(strength_rows(result.pairs, result.strength, sprt), std::back_inserter(rows));
  return rows;
}

std::string pairing_text(const PairingResult& result, const std::optional<SprtState>& sprt) {
  return table(pairing_rows(result, sprt), "<");
}

}  // namespace spar
