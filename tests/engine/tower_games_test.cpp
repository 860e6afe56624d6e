// The rules that the vectors do not reach, and what the engines must see.
#include "cli/output/board_text.h"
#include "engine/games/registry.h"
#include "engine/rules/diagram.h"
#include "engine/rules/opening.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

std::unique_ptr<Board> board_of(std::string_view game, const std::string& position,
                                const std::string& moves = "") {
  return open_game(*make_game(find_game(game)), {.position = position, .moves = moves}).board;
}

std::string why(std::string_view game, const std::string& position, const std::string& moves = "") {
  return refusal([&] { return board_of(game, position, moves); });
}

std::string best_turn(std::string_view name, const std::string& position, int face = 0) {
  const auto game = make_game(find_game(name));
  const auto board = game->board(position);
  board->roll(face);
  const std::atomic<bool> never = false;
  const auto engine = game->engine(game->info().plain_engine(), {.depth = 2}, steady_now);
  return board->move_text(engine->choose(*board, {}, never).move);
}

TEST_CASE("Pillar has stalemate, and threefold repetition that minds lost rights") {
  CHECK(board_of("pillar", "k7/2Q5/8/8/8/8/8/K7 b")->ending().cause == "stalemate");
  const std::string knights = "g1-f3 g8-f6 f3-g1 f6-g8 ";
  CHECK_FALSE(board_of("pillar", "", knights)->ending().over());
  CHECK(board_of("pillar", "", knights + knights)->ending().cause == "repetition");
  const std::string rooks = "h1-h2 h8-h7 h2(1)-h1 h7(1)-h8 ";
  CHECK_FALSE(board_of("pillar", "", rooks + rooks)->ending().over());
}

TEST_CASE("A pillar position says what its letters cannot") {
  CHECK(board_of("pillar", "k7/4P3/8/8/8/8/8/7K w", "e7-e8")->position_text() ==
        "k3H~3/8/8/8/8/8/8/7K b - -");
  CHECK(board_of("pillar", "7k/8/8/8/8/8/(RP)7/7K w", "a2-b2")->position_text() ==
        "7k/8/8/8/8/8/1(RP=R')6/7K b - -");
  CHECK(board_of("pillar", "k2r4/8/8/3Q~4/8/8/8/7K b", "d8-d5")->position_text() ==
        "k7/8/8/3(rP)4/8/8/8/7K w - -");
}

TEST_CASE("En passant takes only the pawn, and is a right only where it can be used") {
  const std::string position = "k7/8/8/8/3Np3/8/3P4/7K w";
  CHECK_THAT(board_of("pillar", position, "d2-d4")->position_text(), EndsWith(" b - d3"));
  CHECK(board_of("pillar", position, "d2-d4 e4-d3")->position_text() ==
        "k7/8/8/8/3N4/3(p=HP)4/8/7K w - -");
  CHECK_THAT(board_of("pillar", "", "d2-d4")->position_text(), EndsWith(" KQkq -"));
}

TEST_CASE("Castling is read in chess notation too, and ignores attacks under the die") {
  const std::string attacked = "4kr2/8/8/8/8/8/8/R3K2R w KQ -";
  CHECK_THAT(why("pillar", attacked, "0-0"), says("cannot castle"));
  CHECK(board_of("pillar", attacked, "O-O-O")->position_text() == "4kr2/8/8/8/8/8/8/2KR3R b - -");
  CHECK(board_of("pillar-dice", attacked, "K/0-0")->position_text() ==
        "4kr2/8/8/8/8/8/8/R4RK1 b - -");
  CHECK_THAT(why("pillar-dice", attacked, "Q/e1-g1"), says("illegal move"));
}

TEST_CASE("Without the die every tower moves on every turn, and there is still no check") {
  const GameInfo& info = find_game("pillar-dice");
  RuleValues rules = info.usual_rules();
  info.set_rule(rules, "die", "false");
  const auto game = make_game(info, rules);
  CHECK(game->board("")->perft(2) == 1521);  // 39 squared: pillar's first moves, for each side.
  CHECK(open_game(*game, {.position = "k7/8/8/8/8/8/8/R6K w", .moves = "a1-a8"})
            .board->ending()
            .cause == "king_covered");
}

TEST_CASE("Only games without a die draw by repetition") {
  const std::string kings = "1k6/8/8/8/8/8/8/6K1 w";
  const std::string there_and_back = "g1-f2 b8-c7 f2-g1 c7-b8 ";
  CHECK(board_of("bashni", kings, there_and_back + there_and_back)->ending().cause == "repetition");
  CHECK(board_of("dual", kings, there_and_back + there_and_back)->ending().cause == "repetition");
  const std::string rolled = "L/g1-f2 R/b8-c7 A/f2-g1 A/c7-b8 ";
  CHECK_FALSE(board_of("citadel", kings, rolled + rolled + rolled)->ending().over());
}

TEST_CASE("In dual a king is never joined, and a tower of five breeds only in the enemy's half") {
  // The king is shut in, b8 has no step left, and a7 may not join the king.
  const auto board = board_of("dual", "KT6/TT6/8/8/8/8/8/7k w");
  REQUIRE(board->legal_count() == 1);
  CHECK(board->move_text(0) == "b7-b8");
  CHECK(board_of("dual", "k7/8/8/4(TTTTT)3/8/8/8/7K w", "@e4")->position_text() ==
        "k7/8/8/4(TTTTT)3/4T3/8/8/7K b");
  CHECK_THAT(why("dual", "k7/8/8/8/4(TTTTT)3/8/8/7K w", "@e5"), says("no new piece can appear"));
}

TEST_CASE("A position that the rules exclude is refused") {
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/8/8 w"), says("exactly one king"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/8/(rK)7 w"), says("cannot be covered"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/8/R6K w"), says("not to move is in check"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/8/7K w K"), says("castling rights"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/8/7K w - e6"), says("no pawn has just passed"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/1P=K6/7K w"), says("no piece can be"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/1(NH)6/7K w"), says("no piece can be"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/1(" + std::string(31, 'N') + ")6/7K w"),
             says("at most 32"));
  CHECK_THAT(why("pillar", "k7/8/8/8/8/8/1(N6/7K w"), says("without its ')'"));
  CHECK_THAT(why("pillar", "4k3/4p3/8/3Pp3/8/8/8/4K3 w - e6"), says("no pawn has just passed"));
  CHECK_THAT(why("pillar-dice", "4k3/8/8/8/8/8/8/(NK)7 w"), says("by its own side"));
  CHECK_THAT(why("pillar-dice-6", "3k2/6/6/6/6/R3K1 w Q -"), says("castling rights"));
  CHECK_THAT(why("pillar-dice-6", "3k2/6/6/6/6/B3K1 w"), says("a piece is one of PNRQHK"));
  CHECK_THAT(why("bashni", "8/8/8/8/8/8/8/M7 w"), says("has no tower"));
  CHECK_THAT(why("pillar-dice-6", "k7/8/8/8/8/8/8/7K w"), says("has 6 ranks"));
  CHECK_THAT(why("bashni", "m7/8/8/8/8/8/8/M7 w"), says("a8 is a light square"));
  CHECK_THAT(why("dual", "k7/8/8/8/8/8/(Tt)7/7K w"), says("tokens of one side"));
  CHECK_THAT(why("dual", "k7/8/8/8/8/8/(TTTTTT)7/7K w"), says("a tower of more than 5"));
  CHECK_THAT(why("shatranj-dice", "kp6/8/8/8/8/8/8/R6K w"), says("a pawn cannot stand"));
}

TEST_CASE("An illegal move is refused with what could be played") {
  CHECK_THAT(why("pillar", "", "b1-b3"), says("from b1 that can go to a3, c3, d2"));
  CHECK_THAT(why("pillar", "", "e2(2)-e4"), says("only 1 high"));
  CHECK_THAT(why("shatranj-dice", "", "N/e2-e3"), says("moves start from b1, g1"));
  CHECK_THAT(why("pillar", "", "b1(x)-c3"), says("the number of pieces lifted"));
  CHECK_THAT(why("bashni", "", "c3-d4 f6-e5 a3-b4"), says("capture is compulsory, by d4:f6"));
  CHECK_THAT(why("shatranj-dice", "", "R/a1-a3"), says("the only move is pass"));
}

TEST_CASE("Each engine sees a win, or a recapture beyond its depth") {
  CHECK(best_turn("pillar", "k7/8/1K6/8/8/8/8/7R w") == "h1-h8");
  CHECK(best_turn("pillar-dice", "k7/8/8/3q4/4P3/8/8/R6K w", 3) == "a1-a8");
  CHECK(best_turn("pillar-dice", "k7/8/8/3q4/4P3/8/8/R5K1 w", 2) == "e4-d5");
  CHECK(best_turn("dual", "k7/8/1(TT)6/8/8/8/8/7K w") == "b6-a8");
  CHECK(best_turn("shatranj-dice", "k6r/8/8/8/8/8/8/1K5R w", 1) == "h1-h8");
  CHECK(best_turn("bashni", "8/8/8/4m3/8/2M5/8/8 w") == "c3-b4");
}

TEST_CASE("A board is drawn with its towers top first") {
  CHECK(draw_position(diagram_of("k5/6/2(Np=Rr)3/6/6/5K w - -")) ==
        "  6  k  .  .    .  .  .\n"
        "  5  .  .  .    .  .  .\n"
        "  4  .  .  Npr  .  .  .\n"
        "  3  .  .  .    .  .  .\n"
        "  2  .  .  .    .  .  .\n"
        "  1  .  .  .    .  .  K\n"
        "     a  b  c    d  e  f\n");
}

}  // namespace
}  // namespace spar
