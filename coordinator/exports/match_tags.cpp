#include "coordinator/exports/match_tags.h"

#include <fmt/core.h>

#include "coordinator/runs/match/match.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/setup_text.h"
#include "coordinator/views/strength_text.h"

namespace spar {
namespace {

void add_player_tags(const std::string& side, const PlayerSetup& player, MatchTags::Tags& tags) {
  tags.insert(tags.end(), {{side + "Commit", player.commit.value_or("")},
                           {side + "Bench", player.bench ? std::to_string(*player.bench) : ""},
                           {side + "Network", player.network.value_or("")},
                           {side + "Options", options_text(player)},
                           {side + "Limit", player.limit}});
}

// PGN's readers are safest with ASCII.
std::string pairing_tag(const MatchPairing& pairing) {
  std::string text = fmt::format("{}: pairs {}", pairing.players[0], pairs_text(pairing.pairs));
  if (const auto& [elo, elo95, nelo, los] = pairing.strength; elo && elo95)
    text += fmt::format(", Elo {:+.1f} +- {:.1f}", *elo, *elo95);
  return text;
}

}  // namespace

MatchTags::MatchTags(const StoredRun& run) {
  const auto* match = run.summary().results_as<MatchResults>();
  // The games of a run that release 1.0.0 stored are exported as it exported them.
  if (match == nullptr || !Json::parse(run.row().config).contains("labels")) return;
  const Setup setup = run.setup();
  const auto player = [&](const std::string& name) -> const PlayerSetup& {
    return *std::ranges::find(setup.players, name, &PlayerSetup::name);
  };
  for (const MatchPairing& pairing : match->pairings) {
    const auto& [a, b] = pairing.players;
    for (const auto& players : {std::pair(a, b), std::pair(b, a)}) {
      Tags& tags = by_players_[players];
      add_player_tags("White", player(players.first), tags);
      add_player_tags("Black", player(players.second), tags);
      tags.emplace_back("Book", setup.book.value_or(""));
      tags.emplace_back("Match", pairing_tag(pairing));
      if (const auto& sprt = pairing.sprt)
        tags.emplace_back("SPRT",
                          fmt::format("LLR {:+.2f} {}", sprt->llr, bounds_text(sprt->test)));
    }
  }
}

const MatchTags::Tags& MatchTags::of(const PlayedGame& game) const {
  const auto found = by_players_.find({game.first, game.second});
  return found == by_players_.end() ? none_ : found->second;
}

}  // namespace spar
