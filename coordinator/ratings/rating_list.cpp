#include "coordinator/ratings/rating_list.h"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "coordinator/ratings/roster.h"
#include "coordinator/runs/match/match.h"

namespace spar {
namespace {

struct StoredPairing {
  int a = 0;
  int b = 0;
  const MatchPairing* result = nullptr;
  const Setup* setup = nullptr;
};

// The pairings of two players on one set of openings, by what decides their games.
using Series = std::map<std::pair<std::int64_t, std::size_t>, StoredPairing>;

// Without a clock, one seed gives the same games again. Of such pairings only the longest counts.
std::vector<Series> series_in(std::span<const RunStatus> runs, Roster& roster) {
  std::map<std::tuple<int, int, std::string>, Series> by_players;
  for (const RunStatus& run : runs) {
    const auto* match = run.results_as<MatchResults>();
    if (match == nullptr || !run.setup) continue;
    const Setup& setup = *run.setup;
    for (std::size_t i = 0; i < match->pairings.size(); ++i) {
      const MatchPairing& result = match->pairings[i];
      if (result.games() == 0) continue;
      const int a = roster.enter(run, result.players[0]);
      const int b = roster.enter(run, result.players[1]);
      if (a == b) continue;
      StoredPairing& known = by_players[{std::min(a, b), std::max(a, b), setup.openings_digest}]
                                       [{setup.is_timed ? -run.run : setup.seed, i}];
      if (known.result == nullptr || result.games() > known.result->games())
        known = {.a = a, .b = b, .result = &result, .setup = &setup};
    }
  }
  std::vector<Series> all;
  all.reserve(by_players.size());
  for (auto& [players, series] : by_players) all.push_back(std::move(series));
  return all;
}

// Other seeds draw from the same openings. If those are few, many pairs repeat another run's, and
// this is how often a pair is played on average. Random plies that repeat within a run are taken
// to have no more lines than it met.
double design_effect_of(const Series& series) {
  std::optional<std::int64_t> openings;
  double pairs = 0;
  double squares = 0;
  for (const auto& [key, pairing] : series) {
    const MatchPairing& result = *pairing.result;
    if (pairing.setup->opening_count || 20 * result.distinct_openings < 19 * total(result.pairs)) {
      openings = std::max(openings.value_or(1),
                          pairing.setup->opening_count.value_or(result.distinct_openings));
    }
    pairs += static_cast<double>(result.distinct_openings);
    squares += std::pow(result.distinct_openings, 2);
  }
  if (!openings || pairs == 0) return 1;
  return 1 + (((pairs * pairs) - squares) / pairs / static_cast<double>(*openings));
}

// One program that has played at several limits is anchored at each, if those are in groups apart.
void check_anchor(const std::string& name, const std::set<int>& named,
                  const std::vector<RatedPlayer>& players, std::span<const Meeting> meetings) {
  if (named.size() == 1) return;
  const std::vector<GroupRating> ratings = rate_groups(Anchors(players.size()), meetings);
  std::set<int> groups;
  std::set<std::optional<std::string>> programs;
  for (const int player : named) {
    groups.insert(ratings[player].group);
    const PlayerSetup& setup = players[player].setup;
    programs.insert(setup.commit ? setup.commit : setup.digest);
  }
  if (groups.size() == named.size() && programs.size() == 1) return;
  throw InputError(
      fmt::format("{} players have been called {}; name one as the list does, such as {}",
                  named.size(), quote(name), quote(players[*named.rbegin()].name)));
}

Anchors anchors_of(std::span<const Anchor> given, Roster& roster,
                   std::span<const Meeting> meetings) {
  Anchors anchors(roster.players().size());
  for (const Anchor& anchor : given) {
    const std::set<int> named = roster.find(anchor.name);
    check_anchor(anchor.name, named, roster.players(), meetings);
    for (const int player : named) {
      if (anchors[player])
        throw InputError(fmt::format("{} is anchored twice", quote(anchor.name)));
      anchors[player] = anchor.elo;
    }
  }
  return anchors;
}

// The unbeaten come before the rated, and those who lost every game after them.
auto place_in_list(const RatedPlayer& player) {
  return std::tuple(player.group, !player.at_least, player.at_most.has_value(),
                    -player.elo.value_or(player.at_least.value_or(player.at_most.value_or(0))));
}

}  // namespace

std::vector<RatedPlayer> rating_list(std::span<const RunStatus> runs,
                                     std::span<const Anchor> anchors) {
  Roster roster(runs);
  std::vector<RatedPlayer>& players = roster.players();
  std::vector<Meeting> meetings;
  for (const Series& series : series_in(runs, roster)) {
    const double design_effect = design_effect_of(series);
    for (const auto& [key, pairing] : series) {
      const auto& [a, b, result, setup] = pairing;
      meetings.push_back({.a = a, .b = b, .evidence = result->evidence()});
      meetings.back().evidence.pairs /= design_effect;
      for (const auto& [player, wins] :
           {std::pair(a, result->wins), std::pair(b, result->losses)}) {
        players[player].games += result->games();
        players[player].points += static_cast<double>((2 * wins) + result->draws) / 2;
      }
    }
  }
  roster.name_players();
  const std::vector<GroupRating> ratings =
      rate_groups(anchors_of(anchors, roster, meetings), meetings);
  for (std::size_t i = 0; i < players.size(); ++i)
    static_cast<GroupRating&>(players[i]) = ratings[i];

  // One that has only played itself.
  std::erase_if(players, [](const RatedPlayer& player) { return player.games == 0; });
  std::ranges::stable_sort(players, {}, place_in_list);
  for (int number = 0, last = -1; RatedPlayer & player : players) {
    if (std::exchange(last, player.group) != player.group) ++number;
    player.group = number;
  }
  return std::move(players);
}

}  // namespace spar
