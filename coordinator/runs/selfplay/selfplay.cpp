#include "coordinator/runs/selfplay/selfplay.h"

#include <fmt/core.h>

#include "coordinator/runs/selfplay/selfplay_run.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

constexpr std::string_view kSelfPlayExample =
    R"(  # book: book.epd      # begin with one of its openings; or genfens: true, for the engine's own
  # scores: [0, 300]    # keep only the openings in which the player sees such a lead

players:
  - {name: engine, weights: tuned}   # plays both sides; or an engine: {command: ./engine}

# adjudicate:
#   resign: {score: 2000, moves: 3}

selfplay:
  positions: 100000     # or games; raise it later to extend the run
)";

std::any read_selfplay(const Node& node, const Config& config) {
  node.allow_only({"games", "positions"});
  if (config.players.size() > 1)
    node.fail(fmt::format("selfplay has one player, not {}", config.players.size()));
  SelfPlaySettings settings{.where = node.where};
  if (const Node* games = node.find("games")) settings.games = games->integer(1, kMostGames);
  if (const Node* positions = node.find("positions"))
    settings.positions = positions->integer(1, kMostSelfPlayPositions);
  if (!settings.games && !settings.positions) node.fail("selfplay needs games, positions or both");
  return settings;
}

void check_opening_count(const Config& config) {
  const auto& settings = config.settings_as<SelfPlaySettings>();
  const std::optional<std::int64_t> openings = config.count_openings();
  // Without `games`, all that is known is how long a game may be.
  if (!openings || settings.games.value_or(kMostGames) <= *openings ||
      settings.positions.value_or(kMostSelfPlayPositions) <= *openings * max_plies_of(config.rules))
    return;
  throw InputError(
      settings.where,
      fmt::format("each game needs an opening of its own, and start_from has {}; add {}",
                  with_commas(*openings),
                  config.game->has_rules ? "random_plies" : "a larger book"));
}

void prepare_selfplay(Config& config) {
  check_opening_count(config);
  // Without a clock they tell nothing, and would take a fifth of the store.
  config.keeps_times = config.is_timed();
}

Json selfplay_settings_json(const Config& config) {
  const auto& settings = config.settings_as<SelfPlaySettings>();
  return {{"games", json_of(settings.games)}, {"positions", json_of(settings.positions)}};
}

}  // namespace

std::optional<double> positions_per_second(const Summary& summary, double games_per_second) {
  const auto* results = summary.results_as<SelfPlayResults>();
  if (results == nullptr || summary.games == 0) return std::nullopt;
  return games_per_second * static_cast<double>(results->positions) /
         static_cast<double>(summary.games);
}

RunKind selfplay_kind() {
  return {.name = "selfplay",
          .example = kSelfPlayExample,
          .can_be_extended = true,
          .read_section = read_selfplay,
          .prepare = prepare_selfplay,
          .settings_json = selfplay_settings_json,
          .start = start_as<SelfPlayRun>,
          .map_results = map_results_as<SelfPlayResults>,
          .headline = selfplay_headline,
          .text = selfplay_text};
}

}  // namespace spar
