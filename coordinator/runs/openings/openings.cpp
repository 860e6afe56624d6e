#include "coordinator/runs/openings/openings.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/openings/growing_run.h"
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
  # grow: true          # follow good play instead; then try plies: 20
)";

constexpr int kUsualGrownPlies = 20;
constexpr int kUsualPliesAfterLeaf = 8;
constexpr int kUsualAmongAfterLeaf = 4;

std::any read_openings(const Node& node, const Config& config) {
  node.allow_only({"games", "plies", "grow", "names"});
  if (!config.game->has_rules)
    node.fail("openings cannot be explored in an external game, as UGI cannot list moves");
  if (config.count_openings() && !config.is_timed())
    node.fail("the games of this run would repeat one another; add random_plies to start_from");
  const Node& games = node.at("games");
  OpeningsSettings settings{
      .games = games.integer(1, kMostGames), .games_at = games.where, .plies_at = node.where};
  if (const Node* grow = node.find("grow")) settings.grows = grow->truth();
  if (settings.grows) settings.plies = kUsualGrownPlies;
  if (const Node* names = node.find("names")) {
    for (const Node& list :
         names->kind == Node::Kind::kScalar ? std::span(names, 1) : names->items())
      settings.name_lists.push_back(list.file());
  }
  if (const Node* plies = node.find("plies")) {
    settings.plies = static_cast<int>(plies->integer(1, OpeningTree::kDeepest));
    settings.plies_at = plies->where;
  }
  return settings;
}

void prepare_openings(Config& config) {
  auto& settings = std::any_cast<OpeningsSettings&>(config.settings);
  const auto game = make_game(*config.game, config.rules);
  settings.names = std::make_shared<OpeningNames>(read_opening_names(*game, settings.name_lists));
  for (const InputFile& list : settings.name_lists)
    config.opening_name_files.push_back(printable(list.path.filename().string()));
  settings.name_lists.clear();
  if (settings.grows) {
    // Blunders after a line would drown what it is worth.
    if (StartFrom& start = config.start_from; !start.random_plies_at && config.game->has_engine) {
      start.random_plies = kUsualPliesAfterLeaf;
      if (start.random_among == 0) start.random_among = kUsualAmongAfterLeaf;
    }
    return;
  }
  auto tree = std::make_shared<OpeningTree>(
      *game, Opening{.position = config.start_from.position, .moves = config.start_from.moves});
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
  Json json = {{"games", settings.games}, {"plies", settings.plies}};
  if (settings.grows) json["grow"] = true;
  return json;
}

std::unique_ptr<Run> start_openings(const Config& config) {
  return config.settings_as<OpeningsSettings>().grows ? start_as<GrowingRun>(config)
                                                      : start_as<OpeningsRun>(config);
}

std::string openings_headline(const Summary& summary) {
  const auto& score = summary.results_as<OpeningTable>()->start.first_score;
  return score ? fmt::format("first player {:.1f}%", 100 * *score) : "";
}

std::string openings_text(const Summary& summary, int top) {
  return table_text(*summary.results_as<OpeningTable>(), top);
}

}  // namespace

std::string play_after_tree(const Config& config) {
  const StartFrom& start = config.start_from;
  std::string text;
  if (start.random_plies > 0) {
    text += fmt::format(
        "{} more {} drawn from {}; ", start.random_plies,
        start.random_plies == 1 ? "ply is" : "plies are",
        start.random_among > 0
            ? fmt::format("up to {} moves that a shallow search finds good", start.random_among)
            : "all legal moves");
  }
  return text + fmt::format("then {} plays both sides at {}", config.players[0]->name,
                            limit_text(config.players[0]->limit));
}

RunKind openings_kind() {
  return {.name = "openings",
          .example = kOpeningsExample,
          .explores_start = true,
          .can_be_extended = true,
          .can_be_cut_short = false,
          .read_section = read_openings,
          .prepare = prepare_openings,
          .settings_json = openings_settings_json,
          .start = start_openings,
          .map_results = map_results_as<OpeningTable>,
          .headline = openings_headline,
          .text = openings_text};
}

}  // namespace spar
