#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "engine/registry.h"

namespace spar {
namespace {

std::int64_t read_paired_games(const Node& node, std::int64_t fewest) {
  const std::int64_t games = node.integer(fewest, kMostGames);
  if (games % 2 != 0) {
    node.fail(fmt::format("{} must be even, since games are played in pairs; try {}", node.key,
                          games + 1));
  }
  return games;
}

bool games_can_differ(const Config& config) {
  return config.start_from.random_plies > 0 || config.players[0]->limit.timed() ||
         make_game(*config.game, config.rules)->board("")->die().size() > 1;
}

}  // namespace

MatchSettings read_match(const Node& node, const Config& config) {
  node.allow_only({"games"});
  if (config.players.size() != 2) {
    node.fail(
        fmt::format("a match needs two players, and the config has {}", config.players.size()));
  }
  return {.games = read_paired_games(node.at("games"), 2)};
}

TuneSettings read_tune(const Node& node, const Config& config) {
  constexpr std::array<std::string_view, 2> kMethods = {"auto", "regression"};
  node.allow_only({"games", "check_games", "method"});
  if (const Node* method = node.find("method")) static_cast<void>(method->choice(kMethods));
  if (!games_can_differ(config)) {
    node.fail("every game of this tune would be the same; add random_plies to start_from");
  }
  const std::int64_t games = node.at("games").integer(1, kMostGames);
  const Node* check = node.find("check_games");
  return {.games = games,
          .check_games = check != nullptr ? read_paired_games(*check, 0)
                                          : 2 * std::clamp<std::int64_t>(games / 8, 100, 5000)};
}

}  // namespace spar
