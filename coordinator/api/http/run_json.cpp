#include "coordinator/api/http/run_json.h"

#include <fmt/core.h>

#include "coordinator/api/http/board_json.h"
#include "coordinator/exports/weights.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/runs/tune/tune.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/search/score.h"

namespace spar {
namespace {

Json opaque_turns(std::string_view moves) {
  Json turns = Json::array();
  for (const std::string_view move : split_words(moves)) {
    turns.push_back({{"move", move},
                     {"label", move},
                     {"path", Json::array()},
                     {"lifted", 0},
                     {"mover", side_name(turns.size() % 2 == 0 ? kFirst : kSecond)},
                     {"face", nullptr},
                     {"changes", Json::object()}});
  }
  return turns;
}

void add_search_info(Json& turns, const PlayedGame& game) {
  for (std::size_t i = 0; i < game.scores.size(); ++i) {
    Json& turn = turns.at(game.opening_plies + i);
    if (const int score = game.scores[i]; score != kNoScore) {
      turn["score"] = score;
      if (is_decisive(score)) turn["plies_to_end"] = kWin - std::abs(score);
    }
    if (!game.depths.empty()) turn["depth"] = game.depths[i];
    if (!game.milliseconds.empty()) turn["milliseconds"] = game.milliseconds[i];
  }
}

}  // namespace

Json run_json(const StoredRun& run, bool has_writer) {
  Json json = json_of(run.status(has_writer));
  json["config"] = Json::parse(run.row().config);
  json["history"] = run.history();
  const auto* tune = run.summary().results_as<TuneResults>();
  json["square_tables"] = square_tables_json(tune != nullptr ? tune->weights : NamedValues(),
                                             find_game_of_run(run.row().game).presentation);
  return json;
}

Json game_heading_json(const PlayedGame& game) {
  return {{"number", game.number},
          {"first", game.first},
          {"second", game.second},
          {"result", result_text(game.result)},
          {"ending", game.ending},
          {"plies", game.plies()},
          {"opening_plies", game.opening_plies}};
}

Json game_list_json(const StoredRun& run, Range range) {
  Json games = Json::array();
  run.for_each_game([&](const PlayedGame& game) { games.push_back(game_heading_json(game)); },
                    range);
  return {{"games", games}, {"page_size", kGamesOnPage}};
}

Json game_json(const StoredRun& run, std::int64_t number) {
  std::optional<PlayedGame> played;
  run.for_each_game([&](const PlayedGame& game) { played = game; },
                    {.first = number, .end = number + 1});
  if (!played) throw InputError(fmt::format("run {} has no game {}", run.row().id, number));

  Json json = game_heading_json(*played);
  json["position"] = played->position.empty() ? Json() : Json(played->position);
  json["fault"] = played->fault.empty() ? Json::array() : Json(split(played->fault, '\n'));
  json["board"] = nullptr;
  if (const auto game = run.game(); game->info().has_rules) {
    const auto board = game->board(played->position);
    json["board"] = board_json(*board);
    json["turns"] = Json::array();
    for (const std::string_view turn : split_words(played->moves)) {
      board->play_on();  // People need not claim a draw.
      json["turns"].push_back(play_turns_json(*board, game->info().presentation, turn).at(0));
    }
  } else {
    json["turns"] = opaque_turns(played->moves);
  }
  add_search_info(json["turns"], *played);
  return json;
}

Json weight_files_json(const StoredRun& run) {
  return {{"yaml", weights_file_text(run.summary())}, {"csv", value_lines_text(run.summary())}};
}

}  // namespace spar
