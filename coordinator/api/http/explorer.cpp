#include "coordinator/api/http/explorer.h"

#include <algorithm>

#include <fmt/core.h>

#include "coordinator/api/http/board_json.h"
#include "coordinator/api/http/game_json.h"
#include "coordinator/runs/openings/traced_game.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/words.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

Json line_json(const MoveFacts& facts, std::string_view line) {
  return json_of(OpeningLine{facts, turns_of(line)});
}

// Under every face.
Json all_legal_moves_json(const Board& board, const Presentation& presentation) {
  Json moves = Json::array();
  const auto rolled = board.clone();
  for (int face = 0; face < std::ssize(board.die()) && !board.ending().over(); ++face) {
    if (board.has_die()) rolled->roll(face);
    for (Json& move : legal_moves_json(*rolled, presentation)) {
      move["face"] = face_json(*rolled);
      moves.push_back(std::move(move));
    }
  }
  return moves;
}

}  // namespace

Explorer::Explorer(const StoredRun& run) : run_(&run), tree_(run.tree()), game_(run.game()) {}

// People type a line with the moves that lead to the tree's start, or without.
std::vector<std::string_view> Explorer::typed_turns(const Place& place) const {
  std::vector<std::string_view> turns = split_turns(place.line);
  const Opening start = run_->table()->opening();
  const std::size_t given = run_->table()->start.moves.size();
  if (!place.position.empty() || given == 0 || turns.size() < given) return turns;
  const auto key_after =
      [](Board& board, std::span<const std::string_view> line) -> std::optional<std::uint64_t> {
    try {
      play_through(board, line);
      return board.hash();
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  const auto root = open_game(*game_, start).board;
  if (key_after(*game_->board(start.position), std::span(turns).first(given)) == root->hash() &&
      !key_after(*root->clone(), turns))
    turns.erase(turns.begin(), turns.begin() + static_cast<std::ptrdiff_t>(given));
  return turns;
}

Explorer::Reached Explorer::reach(const Place& place) const {
  Reached reached{.first_board = place.position.empty()
                                     ? open_game(*game_, run_->table()->opening()).board
                                     : game_->board(place.position)};
  reached.board = reached.first_board->clone();
  Board& board = *reached.board;
  std::uint64_t before = 0;
  Json face;
  for (const std::string_view turn : typed_turns(place)) {
    const int move =
        located({fmt::format("ply {}", ++reached.ply)}, [&] { return read_turn(board, turn); });
    before = position_key(board);
    face = face_json(board);
    play_and_write(board, move, reached.line);
  }
  const TreeMoves ways = tree_.moves_to(position_key(board));
  if (!ways.empty() && (!place.position.empty() || reached.ply > 0)) {
    reached.last = std::ranges::max(ways, {}, [&](const TreeMove& way) {
      return std::tuple(way.ply + 1 == reached.ply, way.from == before, json_of(way.face) == face,
                        way.popularity());
    });
    reached.ply = reached.last->ply + 1;
  }
  return reached;
}

Json Explorer::branch_json(const Reached& reached, const TreeMove& move) const {
  std::string next = reached.line;
  append_word(next, move.turn);
  Json json = line_json(move, next);
  json["turn"] =
      play_turns_json(*reached.board->clone(), game_->info().presentation, move.turn).at(0);
  json["next"] = move.goes_on ? Json(next) : Json();
  return json;
}

Json Explorer::position(const Place& place, bool with_legal_moves) const {
  const Reached reached = reach(place);
  const Board& board = *reached.board;
  const TreeMoves moves = moves_however_reached(tree_.moves_from, position_key(board), reached.ply);
  const Presentation& presentation = game_->info().presentation;
  const Opening start = place.position.empty() ? run_->table()->opening() : Opening();

  Json json = {{"line", reached.line}};
  json["start_turns"] = play_turns_json(*game_->board(start.position), presentation, start.moves);
  json["turns"] = play_turns_json(*reached.first_board, presentation, reached.line);
  json["board"] = board_json(board);
  json["position"] = board.position_text();
  json["mover"] = side_name(board.mover());
  json["result"] = result_text(board.ending().result);
  json["last"] = reached.last ? line_json(*reached.last, reached.line) : Json();
  json["branches"] = Json::array();
  for (const TreeMove& move : on_board(board, moves))
    json["branches"].push_back(branch_json(reached, move));
  json["main_line"] = play_turns_json(
      *board.clone(), presentation,
      line_of(main_line_of(tree_.moves_from, board, moves.empty() ? 0 : moves.front().ply)));
  if (with_legal_moves) json["legal_moves"] = all_legal_moves_json(board, presentation);
  return json;
}

// The tree knows the first games of each position, unless it grew or release 1.0.0 made it. Others
// have to be searched for.
Json Explorer::games(const Place& place, std::int64_t from) const {
  constexpr std::int64_t kMostSearched = 20'000;
  const Reached reached = reach(place);
  const std::int64_t all = run_->summary().games;
  Json games = Json::array();
  std::int64_t next = from;
  const auto list = [&](const PlayedGame& game) {
    games.push_back(game_heading_json(run_->store(), run_->row().id, game));
  };

  if (const auto& last = reached.last; last && !last->first_games.empty() && from == 0) {
    for (const int number : last->first_games)
      run_->for_each_game(list, {.first = number, .end = number + 1});
    next = last->games > std::ssize(last->first_games) ? last->first_games.back() + 1 : all;
  } else {
    const std::uint64_t key = position_key(*reached.board);
    const auto plies = static_cast<int>(run_->table()->start.moves.size()) + reached.ply;
    const auto look_at = [&](const PlayedGame& game) {
      if (std::ssize(games) == kRowsOnPage) return;
      next = game.number + 1;
      const TracedGame traced = trace(*game_, game, plies);
      if (std::ssize(traced.steps) == plies &&
          (plies > 0 ? traced.steps.back().key : traced.start) == key)
        list(game);
    };
    while (std::ssize(games) < kRowsOnPage && next < std::min(all, from + kMostSearched))
      run_->for_each_game(look_at, {.first = next, .end = next + 250});
  }
  return {{"games", games}, {"page_size", kRowsOnPage}, {"next", next < all ? Json(next) : Json()}};
}

}  // namespace spar
