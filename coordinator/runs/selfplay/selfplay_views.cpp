#include <fmt/format.h>

#include "coordinator/runs/selfplay/selfplay.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/table.h"
#include "engine/games/registry.h"

namespace spar {

static void map_fields(GameLengths& lengths, JsonFields& field) {
  field("mean", lengths.mean);
  field("min", lengths.min);
  field("p10", lengths.short_game);
  field("median", lengths.median);
  field("p90", lengths.long_game);
  field("max", lengths.max);
}

void map_fields(SelfPlayResults& results, JsonFields& field) {
  field("positions", results.positions);
  field("repeated_positions", results.repeated_positions);
  field("first_wins", results.first_wins);
  field("draws", results.draws);
  field("second_wins", results.second_wins);
  field("endings", results.endings);
  field("game_plies", results.plies);
  field("out_of_openings", results.out_of_openings);
}

std::string selfplay_headline(const Summary& summary) {
  return counted(summary.results_as<SelfPlayResults>()->positions, "position");
}

std::string selfplay_text(const Summary& summary, int /*top*/) {
  const SelfPlayResults& results = *summary.results_as<SelfPlayResults>();
  if (!results.plies) return "No game has been played.\n";
  const auto share = [&](std::int64_t games) {
    return fmt::format("{:.1f}%",
                       100 * static_cast<double>(games) / static_cast<double>(summary.games));
  };
  const GameInfo& game = find_game_of_run(summary.game);
  const auto player = [&](Side side) {
    return game.has_rules ? std::string(game.presentation.colour_of(side))
                          : fmt::format("the {} player", side_name(side));
  };
  std::vector<std::string> endings;
  endings.reserve(results.endings.size());
  for (const auto& [ending, games] : results.endings)
    endings.push_back(fmt::format("{} {}", ending, share(games)));
  const GameLengths& plies = *results.plies;
  std::string text = table(
      {{"Positions", fmt::format("{}, of which {:.2f}% are repeats", with_commas(results.positions),
                                 100 * results.repeated_positions)},
       {"Results",
        fmt::format("{} wins {}, draws {}, {} wins {}", player(kFirst), share(results.first_wins),
                    share(results.draws), player(kSecond), share(results.second_wins))},
       {"Plies",
        fmt::format("mean {:.1f}, median {}; 80% from {} to {}, all from {} to {}", plies.mean,
                    plies.median, plies.short_game, plies.long_game, plies.min, plies.max)},
       {"Endings", fmt::format("{}", fmt::join(endings, ", "))}},
      "<");
  if (results.out_of_openings) text += "\nIt ended early, as start_from has no further opening.\n";
  return text;
}

}  // namespace spar
