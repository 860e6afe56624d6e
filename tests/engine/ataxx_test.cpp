#include "engine/games/registry.h"
#include "engine/protocol/go.h"
#include "engine/protocol/position_line.h"
#include "engine/rules/opening.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

std::unique_ptr<Board> ataxx_board(const std::string& position, const std::string& moves = "") {
  return open_game(*make_game(find_game("ataxx")), {.position = position, .moves = moves}).board;
}

TEST_CASE("An Ataxx move is read however people write it") {
  const auto board = ataxx_board("");
  const auto read = [&](const char* text) { return board->move_text(board->find_move(text)); };
  for (const char* text : {"f2", "F2", "g1f2", "g1-f2"}) CHECK(read(text) == "f2");
  for (const char* text : {"g1e3", "G1-E3"}) CHECK(read(text) == "g1e3");
  for (const char* text : {"d4", "a1b2", "h1", "0000", "pass"})
    CHECK_THAT(refusal([&] { return read(text); }), says("illegal move"));
  for (const char* text : {"", "a1a1", "h8f2", "f2f"})
    CHECK_THAT(refusal([&] { return read(text); }), says("not a move"));
}

TEST_CASE("An Ataxx position has its own FEN, with gaps") {
  CHECK(ataxx_board("X5O/7/2-1-2/7/7/7/O5X O", "a1a3 f2")->position_text() ==
        "x5o/7/2-1-2/7/o6/5x1/6x o 0 2");
  const auto why = [](const char* fen) { return refusal([&] { return ataxx_board(fen); }); };
  CHECK_THAT(why("x5o/7/7/7/7/o5x x"), says("7 ranks"));
  CHECK_THAT(why("x6o/7/7/7/7/7/o5x x"), says("rank 7 of the position has 8 squares"));
  CHECK_THAT(why("x5o/7/7/7/7/7/k5x x"), says("x, o or -"));
  CHECK_THAT(why("x5o/7/7/7/7/7/o5x w"), says("'x' or 'o'"));
  CHECK_THAT(why("x5o/7/7/7/7/7/o5x x 0 1 f2"), says("unexpected"));
}

TEST_CASE("All eight images of an Ataxx position have one symmetric hash") {
  const std::uint64_t hash = ataxx_board("7/7/7/3o3/7/7/1x5 x")->symmetric_hash();
  for (const char* image :
       {"7/7/7/3o3/7/7/5x1 x", "7/7/7/3o3/7/x6/7 x", "7/7/7/3o3/7/6x/7 x", "1x5/7/7/3o3/7/7/7 x",
        "5x1/7/7/3o3/7/7/7 x", "7/x6/7/3o3/7/7/7 x", "7/6x/7/3o3/7/7/7 x"})
    CHECK(ataxx_board(image)->symmetric_hash() == hash);
  CHECK(ataxx_board("7/7/7/3o3/7/7/2x4 x")->symmetric_hash() != hash);
}

TEST_CASE("In UAI the first player's clock is Black's, and a position comes without moves") {
  using std::chrono::milliseconds;
  const Go go{.left = {milliseconds(100), milliseconds(200)},
              .increments = {milliseconds(1), milliseconds(2)}};
  std::string line;
  append_go(go, Protocol::kUai, line);
  CHECK(line == "go btime 100 wtime 200 binc 1 winc 2");
  CHECK(read_go(line, Protocol::kUai).limit(kFirst) == go.limit(kFirst));
  CHECK(read_go(line, Protocol::kUci).limit(kFirst) == go.limit(kSecond));

  const auto game = make_game(find_game("ataxx"));
  CHECK(PositionLine(*game, "", "").text() == "position fen x5o/7/7/7/7/7/o5x x 0 1");
  CHECK(PositionLine(*game, "", "f2 a1a3").text() == "position fen x5o/7/7/7/o6/5x1/6x x 1 2");
}

}  // namespace
}  // namespace spar
