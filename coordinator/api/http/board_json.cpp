#include "coordinator/api/http/board_json.h"

#include <set>

#include <nlohmann/json.hpp>

#include "coordinator/api/http/gesture.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/rules/diagram.h"
#include "engine/rules/squares.h"
#include "engine/rules/turn.h"
#include "engine/search/human_game.h"

namespace spar {
namespace {

Json symbols_json(std::span<const Symbol> symbols) {
  Json json = Json::object();
  for (const auto& [letter, meaning, glyph, moves] : symbols) {
    Json& symbol = json[std::string(1, letter)] = {{"meaning", meaning}, {"glyph", glyph}};
    if (!moves.empty()) symbol["moves"] = moves;
  }
  return json;
}

// The towers that differ, as they are in `after`.
Json changes_json(const Diagram& before, const Diagram& after) {
  const auto letters_at = [](const Diagram& diagram, int square) {
    std::string letters;
    for (const std::string& piece : diagram.towers[square]) letters += piece[0];
    return letters;
  };
  Json changes = Json::object();
  for (int square = 0; square < kSquares; ++square) {
    if (const std::string letters = letters_at(after, square);
        letters != letters_at(before, square))
      changes[square_text(square)] = letters;
  }
  return changes;
}

Json move_json(const Board& board, int move, const Diagram& diagram,
               const Presentation& presentation) {
  const std::string text = board.move_text(move);
  auto [path, lifted, becomes] = gesture_of(text);
  if (lifted == 0 && path.size() > 1) lifted = static_cast<int>(diagram.towers[path[0]].size());
  Json json = {
      {"move", text}, {"label", board.pgn_text(move)}, {"path", Json::array()}, {"lifted", lifted}};
  for (const int square : path) json["path"].push_back(square_text(square));
  if (becomes != 0) json["becomes"] = meaning_of(presentation.pieces, becomes);
  return json;
}

}  // namespace

Json looks_json() {
  Json games = Json::array();
  for (const GameInfo& game : all_games()) {
    games.push_back({{"name", game.name},
                     {"title", game.title},
                     {"rules_source", game.rules_source},
                     {"how_to_play", game.presentation.how_to_play},
                     {"black", side_name(game.presentation.black)},
                     {"pieces", symbols_json(game.presentation.pieces)},
                     {"faces", symbols_json(game.presentation.faces)}});
  }
  Json levels = Json::array();
  for (int level = 1; level <= kTopLevel; ++level)
    levels.push_back({{"level", level}, {"nodes", limit_of_level(level).nodes}});
  return {{"games", games}, {"levels", levels}, {"default_level", kUsualLevel}};
}

Json board_json(const Board& board) {
  const Diagram diagram = board.diagram();
  return {{"size", diagram.size}, {"towers", changes_json({}, diagram)}};
}

Json face_json(const Board& board) {
  return board.has_die() ? Json(board.die()[board.face()].name) : Json();
}

Json legal_moves_json(const Board& board, const Presentation& presentation) {
  const Diagram diagram = board.diagram();
  Json moves = Json::array();
  for (int move = 0; move < board.legal_count(); ++move)
    moves.push_back(move_json(board, move, diagram, presentation));
  return moves;
}

Json play_turns_json(Board& board, const Presentation& presentation, std::string_view turns) {
  Json described = Json::array();
  Diagram before = board.diagram();
  for (const std::string_view turn : split_words(turns)) {
    const int move = read_turn(board, turn);
    Json& json = described.emplace_back(move_json(board, move, before, presentation));
    json["mover"] = side_name(board.mover());
    json["face"] = face_json(board);
    board.play(move);
    Diagram after = board.diagram();
    json["changes"] = changes_json(before, after);
    before = std::move(after);
  }
  return described;
}

Json square_tables_json(const NamedValues& weights, const Presentation& presentation) {
  constexpr int kFewestSquares = 8;
  std::set<std::string> names;
  std::vector<std::string> prefixes;
  for (const auto& [name, value] : weights) {
    if (name.size() < 4 || name[name.size() - 3] != '_' ||
        !parse_square(name.substr(name.size() - 2)))
      continue;
    names.insert(name);
    prefixes.push_back(name.substr(0, name.size() - 2));
  }
  Json tables = Json::array();
  std::set<std::string> seen;
  for (const std::string& prefix : prefixes) {
    if (!seen.insert(prefix).second || std::ranges::count(prefixes, prefix) < kFewestSquares)
      continue;
    Json squares = Json::object();
    for (int square = 0; square < kSquares; ++square) {
      std::string name = prefix + square_text(square);
      if (!names.contains(name)) name = prefix + square_text(presentation.table_square(square));
      if (names.contains(name)) squares[square_text(square)] = name;
    }
    tables.push_back({{"name", prefix.substr(0, prefix.size() - 1)}, {"squares", squares}});
  }
  return tables;
}

}  // namespace spar
