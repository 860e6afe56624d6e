#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "coordinator/config/weights_file.h"

namespace spar {
namespace {

void read_built_in(const Node& node, const GameInfo& game, Player& player) {
  for (const Node& entry : node.entries()) {
    if (entry.key != "name" && entry.key != "limit" && entry.key != "weights") {
      entry.fail(
          fmt::format("{} is for an external player, which has a command or an engine", entry.key));
    }
  }
  const Node* weights = node.find("weights");
  SourcedWeights chosen = weights != nullptr ? read_weights(*weights, game)
                                             : SourcedWeights{game.tuned_engine(), "tuned"};
  player.built_in = std::move(chosen.setting);
  player.source = std::move(chosen.source);
  player.files = std::move(chosen.files);
}

Player read_player(const Node& node, const Node& root, const GameInfo& game,
                   const EngineList& listed, std::size_t index) {
  node.allow_only({"name", "limit", "weights", "command", "args", "dir", "engine", "commit",
                   "bench", "network", "protocol", "options", "time_margin", "timeout"});
  const Node* name = node.find("name");
  const Node* limit = node.find("limit") != nullptr ? node.find("limit") : root.find("limit");
  Player player{.name = name != nullptr ? read_name(*name) : fmt::format("player{}", index + 1),
                .limit = limit != nullptr ? read_limit(*limit) : Limit{.nodes = 1000}};
  if (node.find("command") != nullptr || node.find("engine") != nullptr) {
    read_external(node, root, game, listed, player);
  } else if (game.has_engine) {
    read_built_in(node, game, player);
  } else {
    (node.entries().empty() ? root.at("game") : node)
        .fail("spar has no engine for an external game; give each player a command or an engine");
  }
  return player;
}

void refuse_unused_keys(const Node& root, std::span<const SharedPlayer> players) {
  const auto is_external = [](const SharedPlayer& player) { return player->external != nullptr; };
  const auto is_built = [](const SharedPlayer& player) {
    return player->external && player->external->is_built();
  };
  if (root.find("options") != nullptr && std::ranges::none_of(players, is_external))
    root.at("options").fail("options are for external players, and there is none");
  if (root.find("network") != nullptr && std::ranges::none_of(players, is_built))
    root.at("network").fail("a network is for the build of a commit, and no player has one");
}

}  // namespace

std::vector<SharedPlayer> read_players(const Node& root, const GameInfo& game,
                                       const EngineList& listed) {
  constexpr std::size_t kMostPlayers = 100;
  // They are checked even if every player has its own.
  if (const Node* limit = root.find("limit")) read_limit(*limit);
  for (const std::string_view key : {"time_margin", "timeout"}) {
    if (const Node* time = root.find(key)) read_duration(*time, {});
  }

  const Node* list = root.find("players");
  const Node unwritten;
  const auto items =
      list == nullptr || list->items().empty() ? std::span(&unwritten, 1) : list->items();
  if (items.size() > kMostPlayers)
    root.at("players").fail(fmt::format("a run has at most {} players", kMostPlayers));
  std::vector<SharedPlayer> players;
  for (const Node& item : items) {
    Player player = read_player(item, root, game, listed, players.size());
    if (std::ranges::count(players, player.name, &Player::name) > 0) {
      item.fail(fmt::format("two players are named {}", quote(player.name)));
    }
    players.push_back(std::make_shared<Player>(std::move(player)));
  }
  refuse_unused_keys(root, players);
  return players;
}

}  // namespace spar
