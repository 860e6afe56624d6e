#include "coordinator/api/http/game_json.h"

#include <fmt/core.h>

#include "coordinator/api/http/board_json.h"
#include "coordinator/exports/pgn.h"
#include "engine/base/words.h"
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

PlayedGame stored_game(const StoredRun& run, std::int64_t number) {
  std::optional<PlayedGame> played;
  run.for_each_game([&](const PlayedGame& game) { played = game; },
                    {.first = number, .end = number + 1});
  if (!played) throw InputError(fmt::format("run {} has no game {}", run.row().id, number));
  return std::move(*played);
}

Json evidence_json(const StoredRun& run, const PlayedGame& played) {
  Json json = game_heading_json(run.store(), run.row().id, played);
  json["position"] = played.position.empty() ? Json() : Json(played.position);
  json["fault"] = played.fault.empty() ? Json::array() : Json(split(played.fault, '\n'));
  return json;
}

}  // namespace

GameQuery game_query_of(const ApiCall& call) {
  GameQuery query{.player = call.text("player"),
                  .result = call.choice("result", kResultFilters),
                  .ending = call.text("ending"),
                  .is_fault = call.flag("faults")};
  if ((query.result == "won" || query.result == "lost") && query.player.empty())
    throw InputError(fmt::format("result={} needs a player", query.result));
  return query;
}

Json game_heading_json(const Store& store, std::int64_t run, const PlayedGame& game) {
  const auto text_or_null = [](const std::string& text) {
    return text.empty() ? Json() : Json(text);
  };
  Json winner;
  if (game.result != Result::kDraw)
    winner = game.result == Result::kFirstWins ? game.first : game.second;
  return {{"number", game.number},
          {"first", game.first},
          {"second", game.second},
          {"result", result_text(game.result)},
          {"winner", winner},
          {"ending", game.ending},
          {"reason", text_or_null(game.fault.substr(0, game.fault.find('\n')))},
          {"worker", text_or_null(store.worker_of(run, game.number))},
          {"plies", game.plies()},
          {"opening_plies", game.opening_plies}};
}

Json game_list_json(const StoredRun& run, const GameQuery& query, std::int64_t from) {
  const Store& store = run.store();
  const std::int64_t id = run.row().id;
  const std::int64_t all = run.summary().games;
  const auto found = store.search_games(id, query, {from, all}, kRowsOnPage + 1);
  Json games = Json::array();
  for (const std::int64_t number : page_of(found, 0))
    games.push_back(game_heading_json(store, id, stored_game(run, number)));
  return {{"games", games},
          {"page_size", kRowsOnPage},
          {"next", std::ssize(found) > kRowsOnPage ? Json(found.back()) : Json()},
          {"found", store.count_matching(id, query, all)},
          {"players", store.texts_in(id, GameText::kPlayer)},
          {"endings", store.texts_in(id, GameText::kEnding)}};
}

Json game_evidence_json(const StoredRun& run, std::int64_t number) {
  return evidence_json(run, stored_game(run, number));
}

Json game_json(const StoredRun& run, std::int64_t number) {
  const PlayedGame played = stored_game(run, number);
  Json json = evidence_json(run, played);
  json["board"] = nullptr;
  if (const auto game = run.game(); game->info().has_rules) {
    const auto board = game->board(played.position);
    json["board"] = board_json(*board);
    json["turns"] = Json::array();
    for (const std::string_view turn : split_words(played.moves)) {
      board->play_on();  // People need not claim a draw.
      json["turns"].push_back(play_turns_json(*board, game->info().presentation, turn).at(0));
    }
  } else {
    json["turns"] = opaque_turns(played.moves);
  }
  add_search_info(json["turns"], played);
  json["pgn"] = PgnOfRun(run)(played);
  return json;
}

}  // namespace spar
