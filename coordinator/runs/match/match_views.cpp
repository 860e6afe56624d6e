#include <fmt/core.h>

#include "coordinator/runs/match/match.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/setup_text.h"
#include "coordinator/views/strength_text.h"
namespace spar {
namespace {

std::string pairings_table(const MatchResults& results) {
  std::vector<Row> rows = {
      {"player", "against", "won", "drawn", "lost", "Elo", "nElo", "LOS", "pairs"}};
  for (const MatchPairing& pairing : results.pairings) {
    rows.push_back({pairing.players[0], pairing.players[1], with_commas(pairing.wins),
                    with_commas(pairing.draws), with_commas(pairing.losses),
                    short_elo_text(pairing.strength), nelo_text(pairing.strength),
                    los_text(pairing.strength), pairs_text(pairing.pairs),
                    discount_text(pairing).value_or("")});
  }
  return table(rows, "<<>>>>>><");
}

std::string takes_text(const MatchResults& results) {
  constexpr std::array kStates = {"open", "dropped", "passed"};
  std::vector<Row> rows = {{"take", "games", "Elo", "LLR", "", "pairs"}};
  SprtState sprt;
  for (const MatchPairing& take : results.pairings) {
    sprt = take.sprt.value_or(sprt);
    rows.push_back({take.players[0], with_commas(take.games()), short_elo_text(take.strength),
                    fmt::format("{:+.2f}", sprt.llr),
                    sprt.out_of_openings == true
                        ? "out of openings"
                        : kStates.at(static_cast<std::size_t>(sprt.verdict())),
                    pairs_text(take.pairs), discount_text(take).value_or("")});
  }
  return fmt::format("Takes against {}, with LLR bounds {}\n{}{}\n", results.pairings[0].players[1],
                     bounds_text(sprt.test), table(rows, "<>>><"),
                     results.winner().value_or("No take") + " has passed.");
}

// Of all pairings together.
std::vector<Row> total_rows(const MatchResults& results, const FaultCounts& faults) {
  std::map<std::string, std::int64_t> endings;
  for (const MatchPairing& pairing : results.pairings) {
    for (const auto& [cause, games] : pairing.endings) endings[cause] += games;
  }
  std::vector<Row> rows = {{"Endings", causes_text(endings)}};
  if (const auto text = first_mover_text(
          std::vector<PairingResult>(results.pairings.begin(), results.pairings.end())))
    rows.push_back({"First mover", *text});
  if (std::ranges::any_of(results.pairings,
                          [](const auto& pairing) { return pairing.luck.has_value(); }))
    rows.push_back({"Luck", "taken out of the Elo"});
  std::ranges::move(fault_rows(faults), std::back_inserter(rows));
  return rows;
}

}  // namespace

void map_fields(MatchPairing& pairing, JsonFields& field) {
  map_fields(static_cast<PairingResult&>(pairing), field);
  field("sprt", pairing.sprt);
}

void map_fields(PlayerRating& rating, JsonFields& field) {
  field("name", rating.name);
  field("elo", rating.elo);
  field("elo95", rating.elo95);
}

void map_fields(MatchResults& results, JsonFields& field) {
  field("matches", results.pairings);
  field("ratings", results.ratings);
  field.derived("winner", json_of(results.winner()));
}

std::string match_headline(const Summary& summary) {
  const auto& results = *summary.results_as<MatchResults>();
  const MatchPairing& first = results.pairings.at(0);
  if (results.pairings.size() == 1) {
    std::string elo = "Elo " + short_elo_text(first.strength);
    if (!first.sprt) return elo;
    return first.sprt->verdict() != Verdict::kUndecided || summary.finished
               ? fmt::format("{}, {}", elo, name_of(first.sprt->verdict()))
               : fmt::format("{}, LLR {:+.2f}", elo, first.sprt->llr);
  }
  if (!first.sprt) return fmt::format("{} players", results.ratings.size());
  return fmt::format("{} takes, {} passed", results.pairings.size(),
                     results.winner().value_or("none"));
}

std::string match_text(const Summary& summary, int /*top*/) {
  const auto& results = *summary.results_as<MatchResults>();
  const MatchPairing& first = results.pairings.at(0);
  std::vector<Row> rows;
  if (summary.setup) rows = setup_rows(*summary.setup, first.sprt.has_value());
  const bool is_one = results.pairings.size() == 1;
  std::ranges::move(is_one ? pairing_rows(first, first.sprt) : total_rows(results, summary.faults),
                    std::back_inserter(rows));
  if (is_one)
    return fmt::format("{} against {}\n{}", first.players[0], first.players[1], table(rows, "<"));
  return table(rows, "<") + "\n" +
         (first.sprt ? takes_text(results)
                     : pairings_table(results) + "\n" + ratings_text(results));
}

}  // namespace spar
