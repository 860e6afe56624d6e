#include <algorithm>

#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "coordinator/config/weights_file.h"

namespace spar {
namespace {

Player read_player(const Node& node, const GameInfo& game, const Limit& limit, std::size_t index) {
  node.allow_only({"name", "weights", "limit"});
  const Node* name = node.find("name");
  const Node* own_limit = node.find("limit");
  const Node* weights = node.find("weights");
  SourcedWeights chosen = weights != nullptr ? read_weights(*weights, game)
                                             : SourcedWeights{game.tuned_weights(), "tuned"};
  return {.name = name != nullptr ? read_name(*name) : fmt::format("player{}", index + 1),
          .weights = std::move(chosen.weights),
          .weights_source = std::move(chosen.source),
          .weights_files = std::move(chosen.files),
          .limit = own_limit != nullptr ? read_limit(*own_limit) : limit};
}

}  // namespace

std::vector<SharedPlayer> read_players(const Node& root, const GameInfo& game) {
  constexpr std::size_t kMostPlayers = 100;
  const Node* shared_limit = root.find("limit");
  const Limit limit = shared_limit != nullptr ? read_limit(*shared_limit) : Limit{.nodes = 1000};

  const Node* list = root.find("players");
  if (list == nullptr || list->items().empty()) {
    return {std::make_shared<Player>(read_player({}, game, limit, 0))};
  }
  if (list->items().size() > kMostPlayers) {
    list->fail(fmt::format("a run has at most {} players", kMostPlayers));
  }
  std::vector<SharedPlayer> players;
  for (const Node& item : list->items()) {
    Player player = read_player(item, game, limit, players.size());
    if (std::ranges::count(players, player.name, &Player::name) > 0) {
      item.fail(fmt::format("two players are named {}", quote(player.name)));
    }
    players.push_back(std::make_shared<Player>(std::move(player)));
  }
  return players;
}

}  // namespace spar
