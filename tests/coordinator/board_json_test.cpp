#include "coordinator/api/http/board_json.h"

#include <set>

#include <nlohmann/json.hpp>

#include "coordinator/config/weights_file.h"
#include "engine/base/random.h"
#include "engine/games/registry.h"
#include "engine/search/human_game.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

Json legal_in(std::string_view name, std::string_view position, std::string_view move) {
  const GameInfo& info = find_game(name);
  const Json moves = legal_moves_json(*make_game(info)->board(position), info.presentation);
  const auto found =
      std::ranges::find(moves, Json(move), [](const Json& each) { return each["move"]; });
  return found == moves.end() ? Json() : *found;
}

void check_moves_can_be_told_apart(const Board& board, const Presentation& presentation) {
  std::set<std::string> gestures;
  for (const Json& move : legal_moves_json(board, presentation))
    gestures.insert(move["path"].dump() + move["lifted"].dump() + move.value("becomes", ""));
  REQUIRE(std::ssize(gestures) == board.legal_count());
}

void check_has_symbols(const Board& board, const Presentation& presentation) {
  for (const Face& face : board.die())
    REQUIRE((face.name.empty() || !meaning_of(presentation.faces, face.name[0]).empty()));
  const Json towers = board_json(board)["towers"];
  for (const Json& tower : towers) {
    for (const char letter : tower.get<std::string>())
      REQUIRE(!meaning_of(presentation.pieces, letter).empty());
  }
}

TEST_CASE(
    "In every game a page can pick any move, name any piece, and follow play by its changes") {
  for (const GameInfo& info : all_games()) {
    CAPTURE(info.name);
    CHECK(!info.presentation.how_to_play.empty());
    const auto game = make_game(info);
    Random random(3);
    HumanGame duel(*game, "", 3);
    while (!duel.board().ending().over() && duel.board().ply() < 150) {
      check_moves_can_be_told_apart(duel.board(), info.presentation);
      check_has_symbols(duel.board(), info.presentation);
      duel.play(random.below(duel.board().legal_count()));
    }

    const auto board = game->board(duel.position());
    nlohmann::json towers = board_json(*board)["towers"];
    for (const Json& turn : play_turns_json(*board, info.presentation, duel.turns())) {
      for (const auto& [square, tower] : turn["changes"].items()) {
        towers[square] = tower;
        if (tower.get<std::string>().empty()) towers.erase(square);
      }
    }
    CHECK(towers == nlohmann::json(board_json(duel.board())["towers"]));
  }
}

TEST_CASE("A move is described by its path, the pieces lifted and any promotion") {
  const char* tower = "1k6/8/8/8/8/8/(RNp)7/7K w - -";
  CHECK(legal_in("pillar", tower, "a2(2)-c2")["lifted"] == 2);
  CHECK(legal_in("pillar", tower, "a2-c2")["lifted"] == 3);
  CHECK(legal_in("bashni", "7m/8/8/8/3m4/8/1m6/M7 w", "a1:c3:e5")["path"] ==
        Json{"a1", "c3", "e5"});
  CHECK(legal_in("dual", "k7/8/8/3(TTTTT)4/8/8/8/K7 w", "@e5")["path"] == Json::array({"e5"}));
  const Json promotion = legal_in("chess", "8/1P5k/8/8/8/8/8/K7 w - -", "b7b8b");
  CHECK(promotion["path"] == Json::array({"b7", "b8"}));
  CHECK(promotion["becomes"] == "bishop");
  CHECK(promotion["label"] == "b8=B");
}

TEST_CASE("Weights that are named for squares make up tables, by their game's symmetry") {
  const auto tables_of = [](std::string_view name) {
    const GameInfo& info = find_game(name);
    return square_tables_json(named_weights(info.plain_engine(), info), info.presentation);
  };
  const Json loa = tables_of("loa").at(0)["squares"];
  CHECK(loa.size() == 64);
  CHECK(loa["h7"] == "square_b1");
  CHECK(loa["f5"] == "square_d3");
  const Json chess = tables_of("chess");
  CHECK(chess.size() == 7);
  CHECK(chess[0]["squares"].size() == 48);
  CHECK(chess[1]["squares"]["f6"] == "knight_c6");
  CHECK(tables_of("ataxx").empty());
}

}  // namespace
}  // namespace spar
