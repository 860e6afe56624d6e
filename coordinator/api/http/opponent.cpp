#include "coordinator/api/http/opponent.h"

#include <array>
#include <cstdint>
#include <string>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/api/http/board_json.h"
#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/search/human_game.h"

namespace spar {
namespace {

struct PlayRequest {
  std::string game;
  std::uint64_t seed = 0;
  std::string moves;
  int level = 0;  // 0 if the engine is not to move.
};

PlayRequest read_play_request(std::string_view text) {
  constexpr std::array<std::string_view, 4> kFields = {"game", "seed", "moves", "level"};
  const auto is_flat = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > 1) throw InputError("game and moves are text, and seed and level are numbers");
    return true;
  };
  const Json json = Json::parse(text, is_flat, false);
  if (!json.is_object()) throw InputError("the request is not a JSON object");
  for (const auto& [key, value] : json.items()) static_cast<void>(find_name("field", key, kFields));

  const auto words = [&](const char* key) {
    if (!json.value(key, Json("")).is_string())
      throw InputError(fmt::format("{} must be text", key));
    return json.value(key, "");
  };
  const auto number = [&](const char* key, std::int64_t min, std::int64_t max) {
    return json.contains(key) ? parse_integer(key, json.at(key).dump(), min, max) : 0;
  };
  return {.game = words("game"),
          .seed = static_cast<std::uint64_t>(number("seed", 0, kMostHumanGameSeed)),
          .moves = words("moves"),
          .level = static_cast<int>(number("level", 1, kTopLevel))};
}

}  // namespace

// Limits searches, to leave the cores to runs. The oldest is the likeliest to have been abandoned.
std::shared_ptr<std::atomic<bool>> Opponent::make_room_for_search() {
  constexpr std::size_t kMostSearches = 2;
  const std::scoped_lock lock(mutex_);
  std::erase_if(searches_, [](const auto& search) { return search.expired(); });
  if (searches_.size() == kMostSearches) {
    if (const auto oldest = searches_.front().lock()) *oldest = true;
    searches_.pop_front();
  }
  auto flag = std::make_shared<std::atomic<bool>>(is_stopped_);
  searches_.push_back(flag);
  return flag;
}

void Opponent::stop() {
  const std::scoped_lock lock(mutex_);
  is_stopped_ = true;
  for (const auto& search : searches_) {
    if (const auto flag = search.lock()) *flag = true;
  }
}

Json Opponent::answer(std::string_view request) {
  const auto [name, seed, moves, level] = read_play_request(request);
  const GameInfo& info = find_game(name);
  const auto game = make_game(info);
  HumanGame duel(*game, "", seed);
  for (const std::string_view move : split_words(moves))
    located({fmt::format("ply {}", duel.board().ply() + 1)}, [&] { duel.play(move); });
  if (level > 0)
    duel.play(duel.think(info.tuned_engine(), limit_of_level(level), *make_room_for_search()).move);

  const Board& board = duel.board();
  const Ending ending = board.ending();
  return {
      {"board", board_json(board)},
      {"turns", play_turns_json(*game->board(duel.position()), info.presentation, duel.turns())},
      {"mover", side_name(board.mover())},
      {"face", ending.over() ? Json() : face_json(board)},
      {"legal_moves", legal_moves_json(board, info.presentation)},
      {"result", result_text(ending.result)},
      {"ending", ending.over() ? Json(ending.cause) : Json()}};
}

}  // namespace spar
