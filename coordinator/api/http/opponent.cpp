#include "coordinator/api/http/opponent.h"

#include <array>
#include <cstdint>
#include <string>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "coordinator/api/http/api_call.h"
#include "coordinator/api/http/board_json.h"
#include "coordinator/api/http/refusal.h"
#include "coordinator/exports/pgn.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/search/human_game.h"
#include "engine/search/score.h"

namespace spar {
namespace {

constexpr std::array<std::string_view, 2> kPersonsSides = {"first", "second"};

std::vector<int> attempted_path(const std::vector<std::string>& squares) {
  std::vector<int> path;
  for (const std::string& name : squares) {
    const auto square = parse_square(name);
    if (!square) throw InputError(fmt::format("{} is not a square", quote(name)));
    path.push_back(*square);
  }
  return path;
}

std::string duel_pgn(const Game& game, const HumanGame& duel, Side person, Ending ending) {
  const PlayedGame played{.first = person == kFirst ? "Human" : "spar",
                          .second = person == kFirst ? "spar" : "Human",
                          .position = duel.position(),
                          .moves = duel.turns(),
                          .scores = std::vector(split_words(duel.turns()).size(), kNoScore),
                          .result = ending.result,
                          .ending = std::string(ending.cause)};
  return pgn_of(game, played,
                {.name = "A game against spar",
                 .date = fmt::format("{:%Y.%m.%d}", fmt::gmtime(std::time(nullptr)))});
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
  const JsonBody body(request, {"game", "seed", "moves", "level", "side", "resigned", "attempt"});
  const GameInfo& info = find_game(body.text("game"));
  const auto level = static_cast<int>(body.number("level", 1, kTopLevel));
  const Side person = body.has("side") && find_name("side", body.text("side"), kPersonsSides) == 1
                          ? kSecond
                          : kFirst;
  const auto game = make_game(info);
  HumanGame duel(*game, "", body.number("seed", 0, kMostHumanGameSeed));
  const std::string moves = body.text("moves");
  for (const std::string_view move : split_words(moves))
    located({fmt::format("ply {}", duel.board().ply() + 1)}, [&] { duel.play(move); });
  if (level > 0)
    duel.play(duel.think(info.tuned_engine(), limit_of_level(level), *make_room_for_search()).move);

  const Board& board = duel.board();
  Ending ending = board.ending();
  if (body.flag("resigned") && !ending.over())
    ending = {.result = win_for(other(person)), .cause = kByResignation};
  const std::vector<int> attempt = attempted_path(body.texts("attempt"));
  return {
      {"board", board_json(board)},
      {"turns", play_turns_json(*game->board(duel.position()), info.presentation, duel.turns())},
      {"mover", side_name(board.mover())},
      {"face", ending.over() ? Json() : face_json(board)},
      {"legal_moves", ending.over() ? Json::array() : legal_moves_json(board, info.presentation)},
      {"result", result_text(ending.result)},
      {"ending", ending.over() ? Json(ending.cause) : Json()},
      {"refusal", attempt.empty() || ending.over()
                      ? Json()
                      : json_of(why_refused(board, info.presentation, attempt))},
      {"pgn", duel_pgn(*game, duel, person, ending)}};
}

}  // namespace spar
