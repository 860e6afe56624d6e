#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "engine/game/opening_tree.h"
#include "engine/records/book.h"
#include "engine/registry.h"
#include "engine/search/score.h"

namespace spar {
namespace {

Sprt read_sprt(const Node& node) {
  node.allow_only({"elo0", "elo1", "model", "alpha", "beta"});
  Sprt sprt{.elo0 = node.at("elo0").real(-Sprt::kWidestBound, Sprt::kWidestBound),
            .elo1 = node.at("elo1").real(-Sprt::kWidestBound, Sprt::kWidestBound)};
  if (sprt.elo1 <= sprt.elo0) node.at("elo1").fail("elo1 must be above elo0");
  if (const Node* model = node.find("model"))
    sprt.model = static_cast<EloModel>(model->choice(kEloModels));
  if (const Node* alpha = node.find("alpha"))
    sprt.alpha = alpha->real(Sprt::kLeastError, Sprt::kMostError);
  if (const Node* beta = node.find("beta"))
    sprt.beta = beta->real(Sprt::kLeastError, Sprt::kMostError);
  return sprt;
}

// Each key that is absent keeps its value in `rule`.
Adjudication read_adjudication(const Node& node, Adjudication rule, int least_score) {
  node.allow_only({"score", "moves", "after_plies"});
  const auto read = [&](std::string_view key, int& value, int min, int max) {
    if (const Node* given = node.find(key)) value = static_cast<int>(given->integer(min, max));
  };
  read("score", rule.score, least_score, kWin);
  read("moves", rule.moves, 1, kMostPlies);
  read("after_plies", rule.after_plies, 0, kMostPlies);
  return rule;
}

}  // namespace

std::int64_t read_paired_games(const Node& node, std::int64_t fewest) {
  const std::int64_t games = node.integer(fewest, kMostGames);
  if (games % 2 != 0) {
    node.fail(fmt::format("{} must be even, since games are played in pairs; try {}", node.key,
                          games + 1));
  }
  return games;
}

void require_variety(const Node& node, const Config& config) {
  const StartFrom& start = config.start_from;
  if (start.random_plies > 0 || (start.book && start.book->size() > 1) ||
      config.players[0]->limit.timed() || make_game(*config.game, config.rules)->has_die()) {
    return;
  }
  node.fail("the games of this run would repeat one another; add random_plies to start_from");
}

void read_adjudicate(const Node& node, Config& config) {
  node.allow_only({"resign", "draw"});
  if (const Node* resign = node.find("resign")) {
    config.resign = read_adjudication(*resign, {.score = 2000, .moves = 3}, 1);
  }
  if (const Node* draw = node.find("draw")) {
    config.draw = read_adjudication(*draw, {.score = 20, .moves = 8, .after_plies = 80}, 0);
  }
}

MatchSettings read_match(const Node& node, const Config& config) {
  constexpr std::array<std::string_view, 2> kFormats = {"round_robin", "gauntlet"};
  node.allow_only({"games", "sprt", "format"});
  const std::size_t players = config.players.size();
  if (players < 2) node.fail("a match needs two players or more, and the config has one");

  MatchSettings match;
  // Between two players the formats are one and the same run.
  if (const Node* format = node.find("format"))
    match.gauntlet = format->choice(kFormats) == 1 && players > 2;
  if (const Node* sprt = node.find("sprt")) {
    if (players > 2) sprt->fail(fmt::format("an SPRT compares two players, not {}", players));
    match.sprt = read_sprt(*sprt);
  }
  if (const Node* games = node.find("games")) match.games = read_paired_games(*games, 2);
  if (!match.games && !match.sprt) node.fail("a match needs games, sprt or both");
  return match;
}

OpeningsSettings read_openings(const Node& node, const Config& config) {
  node.allow_only({"games", "plies"});
  if (!config.game->knows_rules())
    node.fail("openings cannot be explored in an external game, as UGI cannot list moves");
  require_variety(node, config);
  const Node* given = node.find("plies");
  const int plies =
      given == nullptr ? 2 : static_cast<int>(given->integer(1, OpeningTree::kDeepest));
  const std::int64_t games = node.at("games").integer(1, kMostGames);

  auto tree = std::make_shared<OpeningTree>(
      *make_game(*config.game, config.rules),
      Opening{.position = config.start_from.position, .moves = config.start_from.moves});
  located((given == nullptr ? node : *given).where, [&] { tree->grow_all(plies); });
  const auto ends =
      std::ranges::count_if(tree->nodes(), [](const auto& end) { return end.branches.empty(); });
  if (games < ends) {
    node.at("games").fail(
        fmt::format("{} plies lead to {} different positions, and each needs a game; raise games "
                    "or lower plies",
                    plies, ends));
  }
  return {.games = games, .plies = plies, .tree = std::move(tree)};
}

}  // namespace spar
