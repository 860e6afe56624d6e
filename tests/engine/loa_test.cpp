#include <map>
#include <numeric>
#include <set>

#include "engine/loa/knowledge.h"
#include "engine/loa/rules.h"
#include "engine/random.h"
#include "engine/registry.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

constexpr const char* kBlackIsStuck = "6lL/6ll/8/8/8/8/ll6/Ll6 w";
constexpr const char* kThereAndBack = "b1-b3 a2-c2 b3-b1 c2-a2";

std::map<std::string_view, int> terms_of(const std::string& position) {
  const auto game = loa_game();
  std::vector<int> terms(game->info().weights.size());
  game->count_terms(*game->board(position), terms);
  std::map<std::string_view, int> named;
  for (std::size_t i = 0; i < terms.size(); ++i) named[game->info().weights[i].name] = terms[i];
  return named;
}

template <class Visit>
void for_random_states(const Visit& visit) {
  const loa::Rules rules(find_game("loa").usual_rules());
  Random random(1);
  for (int game = 0; game < 40; ++game) {
    for (loa::State state = rules.start(); !rules.ending(state).over();) {
      visit(state);
      loa::Moves moves;
      loa::Rules::legal_moves(state, 0, moves);
      state = state.after(moves[random.below(moves.size())]);
    }
  }
}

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

TEST_CASE("Patterns and mobility kept move by move equal those counted afresh") {
  for_random_states([](const loa::State& state) {
    REQUIRE(state == loa::State::of(state.pieces[kFirst], state.pieces[kSecond], state.mover));
    loa::Moves moves;
    state.append_moves(moves);
    loa::Moves captures;
    state.append_captures(captures);
    const auto takes = [&](loa::Move move) { return has(state.enemy(), move.to()); };
    REQUIRE(std::ranges::all_of(captures, takes));
    REQUIRE(captures.size() == std::ranges::count_if(moves, takes));
    REQUIRE(captures.size() == state.mobility.of(state.mover, loa::Mobility::kCaptures));
  });
}

TEST_CASE("The evaluation is the weights times the terms, and the same for swapped colours") {
  Weights weights(loa::kWeightCount);
  Random random(2);
  for (int& weight : weights) weight = random.below(201) - 100;
  loa::Knowledge knowledge(weights);
  for_random_states([&](const loa::State& state) {
    std::vector<int> terms(weights.size());
    loa::Knowledge::count_terms(state, {terms});
    const int score = knowledge.evaluate(state);
    REQUIRE(score == std::inner_product(terms.begin(), terms.end(), weights.begin(), 0));
    REQUIRE(score == knowledge.evaluate(loa::State::of(state.pieces[kSecond], state.pieces[kFirst],
                                                       other(state.mover))));
  });
}

TEST_CASE("The one-sided terms are as counted by hand") {
  // Black: a block on d4, e4, d5, e5, and a stray on h8; its centre of mass is e5.
  // White: a lone piece on a1, for which every term is at its simplest.
  auto terms = terms_of("7L/8/8/3LL3/3LL3/8/8/l7 w");
  CHECK(terms["concentration"] == (1 + 1 + 1 + 0 + 3) - 4);
  CHECK(terms["compactness"] == (64 / 6) - (64 / 4));
  CHECK(terms["quads"] == 1);
  CHECK(terms["bounding_box"] == 25 - 1);
  CHECK(terms["neighbours"] == 8 * 12 / 5);
  CHECK(terms["straight_links"] == 4);
  CHECK(terms["centre_of_mass"] == 3);
  CHECK(terms["groups"] == 2 - 1);
  CHECK(terms["isolated"] == 1 - 1);
  CHECK(terms["strays"] == 1);
  CHECK(terms["stray_distance"] == 2);
  CHECK(terms["square_a1"] == 1 - 1);
  CHECK(terms["square_d4"] == 4);
  CHECK(terms["mover_strays_1"] == 1);
  CHECK(terms["waiter_strays_1"] == 0);
}

TEST_CASE("Walls count the enemy's edge pieces that they shut in") {
  // d2 and e2 stand ahead of and beside d1; b7 is the corner a8's one inward neighbour.
  auto terms = terms_of("l7/1L6/8/8/8/8/3LL3/3l4 w");
  CHECK(terms["wall_front"] == 1);
  CHECK(terms["wall_diagonal"] == 2);
  CHECK(terms["wall_double"] == 1);
  CHECK(terms_of("8/8/8/1L6/l7/1L6/8/8 b")["wall_diagonal"] == -2);
}

TEST_CASE("Mobility tells captures and moves to or along an edge apart") {
  // Black's b2 has 8 moves: 5 of them end on an edge. White's h5 has 5: 2 run along the edge.
  auto terms = terms_of("8/8/8/7l/8/8/1L6/8 w");
  CHECK(terms["mobility"] == 8 - 5);
  CHECK(terms["mobility_to_edge"] == 5);
  CHECK(terms["mobility_along_edge"] == -2);
  CHECK(terms_of("1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 w")["mover_captures"] == 4);
}

TEST_CASE("Quiescence looks at the captures that make or break connections") {
  const auto forcing = [](const char* position) {
    const loa::State state = loa::Rules::parse_position(position);
    loa::Moves moves;
    loa::Knowledge::forcing_moves(state, moves);
    std::set<std::string> texts;
    for (const loa::Move move : moves) texts.insert(loa::Rules::move_text(state, move));
    return texts;
  };
  CHECK(forcing("L6l/8/8/8/2lll3/8/3L4/8 w") == std::set<std::string>{"d2xd4"});
  CHECK(forcing("L6l/8/8/2L5/3l4/8/3L4/8 w") == std::set<std::string>{"d2xd4"});
  CHECK(forcing("L6l/8/8/8/2ll4/8/3L4/8 w").empty());
}

}  // namespace
}  // namespace spar
