// The Game seam carries dice and passes. This tries it with the smallest game that has both.
#include <array>

#include "engine/rules/board_of.h"
#include "engine/rules/turn.h"
#include "tests/support/catch.h"
#include "tests/support/stones.h"

namespace spar {
namespace {

TEST_CASE("Perft counts each distinct face once, and a forced pass as one move") {
  const BoardOf<Stones> board({}, Stones::start());
  CHECK(board.perft(1) == 4);
  // 3, 2, 2 or 1 stones are left, and only the last cuts face T down to one move.
  CHECK(board.perft(2) == 4 + 4 + 4 + 3);
}

TEST_CASE("A turn names its face, and a move must be legal under it") {
  BoardOf<Stones> board({}, Stones::start());
  CHECK(board.legal_count() == 0);
  CHECK_THAT(refusal([&] { return read_turn(board, "2"); }), says("lacks its roll"));
  CHECK_THAT(refusal([&] { return read_turn(board, "Q/1"); }), says("unknown face 'Q'"));
  CHECK_THAT(refusal([&] { return read_turn(board, "O/2"); }), says("illegal move"));

  std::string turns;
  for (const char* turn : {"x/pass", "T/2", "X/pass", "O/1"}) {
    play_and_write(board, read_turn(board, turn), turns);
  }
  CHECK(turns == "X/pass T/2 X/pass O/1");
  CHECK(board.ending().result == Result::kSecondWins);
}

TEST_CASE("Rolls are even, and depend on seed and ply but not on the moves") {
  BoardOf<Stones> cautious({}, {.left = 100'000, .mover = kFirst});
  BoardOf<Stones> greedy(cautious);
  std::array<int, 3> seen{};
  for (int ply = 0; ply < 6000; ++ply) {
    roll_die(cautious, 7);
    roll_die(greedy, 7);
    REQUIRE(cautious.face() == greedy.face());
    ++seen[greedy.face()];
    cautious.play(0);
    greedy.play(greedy.legal_count() - 1);
  }
  // Four standard deviations are 146.
  for (int face = 0; face < 3; ++face) CHECK(std::abs(seen[face] - 2000) < 147);
}

}  // namespace
}  // namespace spar
