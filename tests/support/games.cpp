#include "tests/support/games.h"

#include "coordinator/config/yaml.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/selfplay/selfplay.h"
#include "coordinator/runs/tune/tune.h"
#include "engine/games/registry.h"
#include "engine/rules/opening.h"
#include "engine/rules/turn.h"

namespace spar {

std::unique_ptr<Game> loa_game(const RuleValues& rules) {
  const GameInfo& info = find_game("loa");
  RuleValues values = info.usual_rules();
  for (const auto& [option, value] : rules) info.set_rule(values, option, value);
  return make_game(info, values);
}

std::unique_ptr<Board> loa_board(const std::string& position, const std::string& moves,
                                 const RuleValues& rules) {
  return open_game(*loa_game(rules), {.position = position, .moves = moves}).board;
}

Config config_from(const std::string& yaml, std::string_view kind) {
  return read_config(parse_yaml(yaml, "test", "the config"), kind);
}

std::unique_ptr<Run> make_run(const Config& config) {
  return find_run_kind(config.kind).start(config);
}

Json results_json(const Run& run) {
  const Summary summary{.results = run.results()};
  if (const auto* match = summary.results_as<MatchResults>()) return json_of(*match);
  if (const auto* tune = summary.results_as<TuneResults>()) return json_of(*tune);
  if (const auto* data = summary.results_as<SelfPlayResults>()) return json_of(*data);
  return json_of(std::any_cast<OpeningTable>(summary.results));
}

Json table_json(OpeningTable table, const Game& game) {
  table.list_lines(lookup_in(table.moves), game);
  return json_of(std::move(table));
}

std::vector<Range> stored_ranges(const Store& store) {
  std::vector<Range> ranges;
  for (const BatchRow& batch : store.batches(1)) ranges.push_back(batch.range);
  return ranges;
}

PlayedGame play_fixture(const Config& config, const Fixture& fixture, std::int64_t number) {
  const auto game = make_game(*config.game, config.rules);
  auto [board, moves] = open_game(*game, fixture.opening, config.guide());
  PlayedGame played{.number = number,
                    .first = fixture.first->name,
                    .second = fixture.second->name,
                    .position = fixture.opening.position,
                    .opening_plies = board->ply()};
  const std::array engines = {
      game->engine(fixture.first->built_in, fixture.first->limit, steady_now),
      game->engine(fixture.second->built_in, fixture.second->limit, steady_now)};
  const std::atomic<bool> never = false;
  while (!board->ending().over()) {
    roll_die(*board, fixture.opening.seed);
    const SearchResult choice = engines[board->mover()]->choose(*board, {}, never);
    played.scores.push_back(choice.score);
    play_and_write(*board, choice.move, moves);
  }
  played.moves = moves;
  played.result = board->ending().result;
  played.ending = board->ending().cause;
  return played;
}

std::vector<Step> absorb_and_step(Run& run, const PlayedGame& game) {
  run.absorb(game);
  std::vector<Step> steps;
  while (run.needs_step()) run.adopt(steps.emplace_back(run.step_job()()));
  return steps;
}

std::vector<PlayedGame> play_out(const Config& config, Run& run) {
  std::vector<PlayedGame> games;
  while (!run.finished()) {
    games.push_back(play_fixture(config, run.fixture(std::ssize(games)), std::ssize(games)));
    absorb_and_step(run, games.back());
  }
  return games;
}

}  // namespace spar
