#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

constexpr const char* kBlackIsStuck = "6lL/6ll/8/8/8/8/ll6/Ll6 w";
constexpr const char* kThereAndBack = "b1-b3 a2-c2 b3-b1 c2-a2";

TEST_CASE("A side that cannot move passes, or loses if the rules say so") {
  const auto board = loa_board(kBlackIsStuck);
  REQUIRE(board->legal_count() == 1);
  CHECK(board->move_text(0) == "pass");
  CHECK(loa_board(kBlackIsStuck, "PASS")->mover() == kSecond);

  const auto lost = loa_board(kBlackIsStuck, "", {{"no_move", "loss"}});
  CHECK(lost->ending().result == Result::kSecondWins);
  CHECK(lost->ending().cause == "no_move");
  CHECK(lost->perft(1) == 0);
}

TEST_CASE("The second occurrence of a position draws, or the third if the rules say so") {
  const std::string twice = std::string(kThereAndBack) + " " + kThereAndBack;
  CHECK_FALSE(loa_board("", "b1-b3 a2-c2 b3-b1")->ending().over());
  CHECK(loa_board("", kThereAndBack)->ending().cause == "repetition");
  CHECK_FALSE(loa_board("", kThereAndBack, {{"repetitions", "3"}})->ending().over());
  CHECK(loa_board("", twice, {{"repetitions", "3"}})->ending().result == Result::kDraw);
  CHECK(loa_board("", kThereAndBack)->perft(1) == 36);
}

TEST_CASE("The ply cap draws, but a win on the last ply stands") {
  CHECK(loa_board("", "b1-b3 a2-c2", {{"max_plies", "2"}})->ending().cause == "max_plies");
  const auto won = loa_board("l6l/8/8/8/8/8/8/L2L4 w", "a1-c1", {{"max_plies", "1"}});
  CHECK(won->ending().result == Result::kFirstWins);
}

TEST_CASE("Capturing the enemy's last stray makes the enemy win") {
  CHECK(loa_board("7l/8/8/8/7L/8/8/L1l5 w", "a1xc1")->ending().result == Result::kSecondWins);
}

TEST_CASE("The scrambled setup starts from its own position") {
  CHECK(loa_board("", "", {{"setup", "scrambled"}})->position_text() ==
        "1lLlLlL1/L6l/l6L/L6l/l6L/L6l/l6L/1LlLlLl1 w");
}

TEST_CASE("Moves are read in every notation") {
  const auto board = loa_board("");
  for (const char* text :
       {"c1xa3", "c1a3", "c1:a3", "C1XA3", "c1-a3", "Lxa3", "Lcxa3", "L1xa3", "Lc1xa3"}) {
    CHECK(board->move_text(board->find_move(text)) == "c1xa3");
  }
  CHECK(board->move_text(board->find_move("Lbb3")) == "b1-b3");
}

TEST_CASE("A bad move is refused with its reason") {
  const auto why = [](const char* text) {
    return refusal([&] { return loa_board("")->find_move(text); });
  };
  CHECK(why("b1-b4") == "illegal move 'b1-b4': the piece on b1 can go to b3, d3, h1");
  CHECK_THAT(why("a2-c2"), says("Black is to move and has no piece on a2"));
  CHECK_THAT(why("Lb3"), says("ambiguous"));
  CHECK_THAT(why("pass"), says("Black can move"));
  for (const char* text : {"", "b1", "b3-", "b1-b9", "i1-b3", "b1--b3", "b1-b3x", "Lzb3"}) {
    CHECK_THAT(why(text), says("is not a move"));
  }
}

TEST_CASE("A bad position is refused with its reason") {
  const auto why = [](const char* text) { return refusal([&] { return loa_board(text); }); };
  CHECK_THAT(why("8/8/8 w"), says("has 3"));
  CHECK_THAT(why("L7/8/8/8/8/8/8/l8 w"), says("rank 1 of the position has 9 squares"));
  CHECK_THAT(why("L7/8/8/8/8/8/8/8lllllllll w"), says("has 17 squares"));
  CHECK_THAT(why("K7/8/8/8/8/8/8/l7 w"), says("a piece is one of L in either case"));
  CHECK_THAT(why("L7/8/8/8/8/8/8/8 w"), says("White has 0 pieces"));
  CHECK_THAT(why("LLLLLLLL/LLLLL3/8/8/8/8/8/l7 w"), says("Black has 13 pieces"));
  CHECK_THAT(why("L7/8/8/8/8/8/8/l7"), says("needs 'w'"));
  CHECK_THAT(why("L7/8/8/8/8/8/8/l7 w moves a8-a7"), says("unexpected 'moves'"));
  CHECK(loa_board("L7/8/8/8/8/8/8/l7 b - - 0 1")->position_text() == "L7/8/8/8/8/8/8/l7 b");
}

}  // namespace
}  // namespace spar
