#include "coordinator/runs/openings/openings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/openings/openings_run.h"
#include "coordinator/runs/openings/table.h"

namespace spar {
namespace {

constexpr std::string_view kOpeningsExample =
    R"(  # moves: []           # study what follows these moves, or a position: TEXT

players:
  - {name: engine, weights: tuned}   # plays both sides

openings:
  games: 20000
  plies: 2              # every line of up to this length is explored
)";

std::any read_openings(const Node& node, const Config& config) {
  node.allow_only({"games", "plies"});
  if (!config.game->has_rules)
    node.fail("openings cannot be explored in an external game, as UGI cannot list moves");
  if (config.count_openings() && !config.is_timed())
    node.fail("the games of this run would repeat one another; add random_plies to start_from");
  const Node& games = node.at("games");
  OpeningsSettings settings{
      .games = games.integer(1, kMostGames), .games_at = games.where, .plies_at = node.where};
  if (const Node* plies = node.find("plies")) {
    settings.plies = static_cast<int>(plies->integer(1, OpeningTree::kDeepest));
    settings.plies_at = plies->where;
  }
  return settings;
}

void grow_tree(Config& config) {
  auto& settings = std::any_cast<OpeningsSettings&>(config.settings);
  auto tree = std::make_shared<OpeningTree>(
      *make_game(*config.game, config.rules),
      Opening{.position = config.start_from.position, .moves = config.start_from.moves});
  located(settings.plies_at, [&] { tree->grow_all(settings.plies); });
  const auto leaves =
      std::ranges::count_if(tree->nodes(), [](const auto& node) { return node.branches.empty(); });
  if (settings.games < leaves) {
    throw InputError(
        settings.games_at,
        fmt::format("{} plies lead to {} different positions, and each needs a game; raise games "
                    "or lower plies",
                    settings.plies, leaves));
  }
  settings.tree = std::move(tree);
}

Json openings_settings_json(const Config& config) {
  const auto& settings = config.settings_as<OpeningsSettings>();
  return {{"games", settings.games}, {"plies", settings.plies}};
}

std::string openings_headline(const Summary& summary) {
  const auto& score = summary.results_as<OpeningTable>()->start.first_score;
  return score ? fmt::format("first player {:.1f}%", 100 * *score) : "";
}

std::string openings_text(const Summary& summary, int top) {
  return table_text(*summary.results_as<OpeningTable>(), LineOrder::kByScore, top);
}

}  // namespace

RunKind openings_kind() {
  return {.name = "openings",
          .example = kOpeningsExample,
          .explores_start = true,
          .read_section = read_openings,
          .prepare = grow_tree,
          .settings_json = openings_settings_json,
          .start = start_as<OpeningsRun>,
          .map_results = map_results_as<OpeningTable>,
          .headline = openings_headline,
          .text = openings_text};
}

}  // namespace spar
