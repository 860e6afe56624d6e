#include "coordinator/runs/run_entry.h"

#include "coordinator/runs/match/match.h"
#include "coordinator/runs/summary_text.h"
#include "coordinator/views/setup_text.h"

namespace spar {
namespace {

std::string result_of_run(const RunStatus& status) {
  std::string result = headline(status);
  if (status.games == 0 && !status.problems.empty()) result = "no worker could play it";
  if (status.suspect_games > 0) result += " (in doubt)";
  if (status.outdated) result += " (outdated)";
  return result;
}

void add_players(std::span<const PlayerSetup> players, RunEntry& entry) {
  constexpr std::size_t kMostPlayers = 3;
  constexpr int kLongestSubject = 80;
  entry.player_count = std::ssize(players);
  for (const PlayerSetup& player : players) {
    if (entry.players.size() == kMostPlayers - 1 && &player != &players.back()) continue;
    entry.players.push_back({.name = player.name,
                             .program = program_text(player),
                             .limit = player.limit,
                             .ref = player.ref,
                             .commit = player.commit});
    if (player.subject)
      entry.players.back().subject = cut_to_width(*player.subject, kLongestSubject);
  }
}

}  // namespace

RunEntry entry_of(const RunStatus& status) {
  RunEntry entry{.run = status.run,
                 .name = status.name,
                 .kind = status.kind,
                 .game = status.game,
                 .owner = status.owner,
                 .state = status.state,
                 .created = status.created,
                 .started = status.started,
                 .games = status.games,
                 .planned_games = status.planned_games,
                 .games_per_second = status.games_per_second,
                 .seconds_left = status.seconds_left,
                 .faults = status.faults.total,
                 .result = result_of_run(status),
                 .next_run = status.next_run};
  const auto* match = status.results_as<MatchResults>();
  if (match != nullptr && status.finished)
    entry.winner = match->pairings.at(0).sprt ? match->winner() : match->leader();
  if (!status.setup) return entry;
  std::vector<PlayerSetup> players = status.setup->players;
  // Takes go by the one that passed.
  if (const auto passed = match != nullptr ? match->winner() : std::nullopt)
    std::ranges::stable_partition(players, [&](const auto& one) { return one.name == *passed; });
  add_players(players, entry);
  entry.after = status.setup->after;
  return entry;
}

}  // namespace spar
