#include <fmt/core.h>

#include "coordinator/runs/match/match.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/setup_text.h"
#include "coordinator/views/strength_text.h"

namespace spar {
namespace {

const MatchResults& match_in(const Summary& summary) {
  if (const auto* results = summary.results_as<MatchResults>()) return *results;
  throw InputError(fmt::format("run {} has no results of a match to sum up", summary.run));
}

std::vector<Row> result_rows(const MatchPairing& pairing) {
  std::vector<Row> rows = {{"Elo", elo_text(pairing.pairs, pairing.strength) +
                                       (pairing.luck ? ", adjusted for luck" : "")}};
  if (const auto& sprt = pairing.sprt) {
    rows.push_back({"LLR", fmt::format("{:+.2f} {}: {}", sprt->llr, bounds_text(sprt->test),
                                       name_of(sprt->verdict()))});
  }
  rows.push_back({"Games", fmt::format("{}: {} won, {} drawn, {} lost",
                                       with_commas(pairing.games()), with_commas(pairing.wins),
                                       with_commas(pairing.draws), with_commas(pairing.losses))});
  const auto discount = discount_text(pairing);
  rows.push_back({"Pairs", pairs_text(pairing.pairs) + (discount ? ", which " + *discount : "")});
  std::ranges::move(fault_rows(pairing.faults), std::back_inserter(rows));
  return rows;
}

Setup setup_of(const MatchPairing& pairing, const Summary& summary) {
  Setup setup = summary.setup.value_or(Setup());
  std::erase_if(setup.players, [&](const PlayerSetup& player) {
    return std::ranges::count(pairing.players, player.name) == 0;
  });
  return setup;
}

std::string block_of(const MatchPairing& pairing, const Summary& summary) {
  std::vector<Row> rows = setup_rows(setup_of(pairing, summary), true);
  if (const std::size_t takes = match_in(summary).pairings.size(); pairing.sprt && takes > 1)
    rows.push_back({"Takes", fmt::format("one of {}, which share alpha", takes)});
  std::ranges::move(result_rows(pairing), std::back_inserter(rows));
  if (const auto& scales = summary.clock_scales)
    rows.push_back({"Clocks", "scaled by " + scales_text(*scales)});
  if (!summary.finished) rows.push_back({"State", "unfinished"});

  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row[0].size());
  std::string text;
  for (const Row& row : rows) text += fmt::format("{:<{}} | {}\n", row[0], width, row[1]);
  return text;
}

}  // namespace

std::string commit_message_text(std::span<const Summary> stages) {
  std::string text;
  if (const auto& setup = stages.front().setup; setup && setup->after)
    text = fmt::format("The stage before, run {}, was deleted.\n", *setup->after);
  std::optional<std::int64_t> bench;
  for (const Summary& stage : stages) {
    const MatchResults& results = match_in(stage);
    const auto shown =
        results.passed() != nullptr ? std::span(results.passed(), 1) : results.pairings;
    for (const MatchPairing& pairing : shown)
      text += (text.empty() ? "" : "\n") + block_of(pairing, stage);
    bench = shown.size() == 1 ? setup_of(shown[0], stage).players.at(0).bench : std::nullopt;
  }
  // The last count in a commit's message is taken for its own.
  return bench ? fmt::format("{}\nBench: {}\n", text, *bench) : text;
}

}  // namespace spar
