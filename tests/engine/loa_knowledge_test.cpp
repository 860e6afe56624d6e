#include <map>
#include <numeric>
#include <set>

#include "engine/base/random.h"
#include "engine/games/loa/evaluator.h"
#include "engine/games/loa/rules.h"
#include "engine/games/registry.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar::loa {
namespace {

using Codes = std::multiset<int>;

std::map<std::string_view, double> named_terms(const std::string& position) {
  const auto game = loa_game();
  std::vector<double> terms(game->info().weights.size());
  game->count_terms(*game->board(position), terms);
  std::map<std::string_view, double> named;
  for (std::size_t i = 0; i < terms.size(); ++i) named[game->info().weights[i].name] = terms[i];
  return named;
}

// Random games, and games of the most promising moves, which come to an end sooner.
template <class Visit>
void for_many_states(const Visit& visit) {
  const Rules rules(find_game("loa").usual_rules());
  Evaluator evaluator(find_game("loa").plain_engine().weights);
  Random random(1);
  for (int game = 0; game < 100; ++game) {
    for (State state = rules.start(); !rules.ending(state).over();) {
      visit(state);
      Moves moves;
      Rules::legal_moves(state, 0, moves);
      moves.sort_by(evaluator.evaluate(state).move_scorer());
      state = state.after(moves[random.below(std::min(moves.size(), game < 10 ? 99 : 4))]);
    }
  }
}

// The scalar twin of rays.h: the rule of movement, a square at a time.
Codes walked_moves(const State& state) {
  Codes codes;
  for (const int from : SquaresOf(state.own)) {
    for (const int step : SquaresOf(kWithin[from][1] ^ bit(from))) {
      const auto ahead = [&](int distance) {
        const int file = file_of(from) + (distance * (file_of(step) - file_of(from)));
        const int rank = rank_of(from) + (distance * (rank_of(step) - rank_of(from)));
        return file < 0 || file > 7 || rank < 0 || rank > 7 ? 0 : bit(square_at(file, rank));
      };
      int distance = 0;
      for (int i = -7; i <= 7; ++i) distance += count(ahead(i) & (state.own | state.enemy));
      Bits passed = 0;
      for (int i = 1; i < distance; ++i) passed |= ahead(i);
      const Bits to = ahead(distance) & ~state.own;
      if (to != 0 && (passed & state.enemy) == 0)
        codes.insert(Move::between(from, std::countr_zero(to)).code);
    }
  }
  return codes;
}

TEST_CASE("Moves found in vectors are those found a square at a time") {
  const auto check = [](const State& state) {
    Codes codes;
    state.for_each_move(state.targets(), [&](Move move) { codes.insert(move.code); });
    REQUIRE(codes == walked_moves(state));
    REQUIRE(state.targets().size() == std::ssize(codes));

    const Paths paths(state.counts, state.enemy);
    Bits takers = 0;
    for (const int code : codes) takers |= has(state.enemy, code % 64) ? bit(code / 64) : 0;
    REQUIRE((paths.sources_of(state.enemy).any() & state.own) == takers);
  };
  for_many_states(check);
  // Lines of seven and eight, and a full one that empties again.
  const State crowded = Rules::parse_position("LLLLlLLL/l7/l7/8/l7/l7/l7/L1l3l1 w");
  check(crowded);
  for (const int code : walked_moves(crowded))
    check(crowded.after({static_cast<std::uint16_t>(code)}));
}

TEST_CASE("A move that connects is seen, by either side, exactly when there is one") {
  int seen = 0;
  for_many_states([&](const State& state) {
    INFO(Rules::position_text(state));
    const auto connects = [&](Move move) { return is_connected(state.after(move).enemy); };
    Moves legal;
    Rules::legal_moves(state, 0, legal);
    const bool can = std::ranges::any_of(legal, connects);
    Moves forcing;
    Evaluator::forcing_moves(state, forcing);
    for (const Move move : forcing) REQUIRE(std::ranges::count(legal, move) == 1);
    REQUIRE(can == (!forcing.empty() && connects(forcing[0])));

    std::vector<double> terms(weight_info().size());
    Evaluator::count_terms(state.after(kPass), {terms});
    REQUIRE(terms[kThreat] == (can ? -1 : 0));
    seen += can ? 1 : 0;
  });
  CHECK(seen > 100);
}

TEST_CASE("The evaluation is the weights times the terms, even for the largest weights") {
  for (const int most : {100, kMaxWeight}) {
    Weights weights(weight_info().size());
    Random random(2);
    for (int& weight : weights) weight = random.below((2 * most) + 1) - most;
    Evaluator evaluator(weights);
    for_many_states([&](const State& state) {
      std::vector<double> terms(weights.size());
      Evaluator::count_terms(state, {terms});
      const double sum = std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0);
      REQUIRE(evaluator.evaluate(state).score() == static_cast<int>(sum));
    });
  }
}

TEST_CASE("Both twins of the network agree, also on the largest weights and inputs") {
  Network extreme = kNetwork;
  Random random(3);
  for (auto& row : extreme.weights) {
    for (std::int8_t& weight : row) weight = random.below(2) == 0 ? 127 : -127;
  }
  Inputs largest;
  largest.fill(128);
  CHECK(Network::fastest()(extreme, largest) == Network::portable(extreme, largest));
  std::set<int> corrections;
  for_many_states([&](const State& state) {
    const Inputs inputs = Census(state).inputs();
    REQUIRE(std::ranges::max(inputs) <= 128);
    REQUIRE(Network::fastest()(extreme, inputs) == Network::portable(extreme, inputs));
    REQUIRE(Network::fastest()(kNetwork, inputs) == Network::portable(kNetwork, inputs));
    corrections.insert(Network::portable(kNetwork, inputs));
  });
  CHECK(corrections.size() > 500);
}

TEST_CASE("Outside the range that is wanted, the last ply's correction stands in for the network") {
  Weights weights(weight_info().size());
  weights[kNetworkWeight] = kNetworkUnit;
  Evaluator evaluator(weights);
  const State before = Rules::parse_position("7L/8/8/3LL3/3LL3/l7/8/l6l w");
  const State after = before.after(Move::between(63, 62));
  const int own = evaluator.evaluate(after).score();
  const int inherited = -evaluator.evaluate(before).score();
  REQUIRE(own != inherited);
  CHECK(evaluator.evaluate(after, 1, {inherited, inherited + 1}).score() == own);
  CHECK(evaluator.evaluate(after, 1, {inherited + 1, inherited + 999}).score() == inherited);
}

TEST_CASE("A joint holds its neighbours together") {
  // A line from a1 to c3, and a block on c3, d3, c4 and d4.
  const Bits pieces = Rules::parse_position("l6l/8/8/8/2LL4/2LL4/1L6/L7 w").own;
  CHECK(joints(pieces) == (bit(square_at(1, 1)) | bit(square_at(2, 2))));
}

TEST_CASE("Division by multiplying is exact in its range") {
  int wrong = 0;
  for (int divisor = 1; divisor < std::ssize(kInverse); ++divisor) {
    for (int n = 0; n <= 2048; ++n) wrong += divide(n, divisor) == n / divisor ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("The one-sided terms are as counted by hand") {
  // Black: a block on d4, e4, d5, e5, and a stray on h8. Its centre of mass is 0.7 off the middle
  // both ways, on e5, with a variance of 4.32. White: a lone piece on a1.
  auto terms = named_terms("7L/8/8/3LL3/3LL3/8/8/l7 w");
  CHECK(terms["pieces"] == 5 - 1);
  CHECK(terms["losses"] == 49 - 121);
  CHECK(terms["radius"] == 33);
  CHECK(terms["central"] == 4);
  CHECK(terms["diagonal_links"] == 2);
  CHECK(terms["perimeter"] == 12 + 3 - 3);
  CHECK(terms["groups"] == 2 - 1);
  CHECK(terms["unity"] == 24 - 48);
  CHECK(terms["concentration"] == (1 + 1 + 1 + 0 + 3) - 4);
  CHECK(terms["centre_offset"] == 3 - 98);
  CHECK(terms["outsiders"] == 1);
  CHECK(terms["quads"] == 1);
  CHECK(terms["edge_strays"] == 1);
  CHECK(terms["square_a1"] == 1 - 1);
  CHECK(terms["square_d4"] == 4);
  CHECK(terms["pieces_late"] == (5 * (2.25 - (33 / 16.0))) - 2.25);
  CHECK(named_terms("7L/8/8/8/8/8/8/Ll6 w")["radius"] == 79);
}

TEST_CASE("The terms of contact are as counted by hand") {
  // Black's d4 and e4 have a stray on d6, with a white piece between them, on Black's centre.
  auto terms = named_terms("8/8/3L4/3l4/3LL3/8/8/8 w");
  CHECK(terms["intruders"] == 1 - 3);
  CHECK(terms["intruder_on_centre"] == 1);
  CHECK(terms["bridges_held"] == 1);
  CHECK(terms["guards_per_stray"] == 8.0 / 2);
  CHECK(terms["last_gaps"] == 2 - 4);
  CHECK(terms["mover_nearness"] == 128.0 / 2);
  // Black's b2 has 8 moves, and White's h5 has 5.
  CHECK(named_terms("8/8/8/7l/8/8/1L6/8 w")["mobility"] == 8 - 5);
  // a1 jumps b2 to take d4, which b2 keeps from taking back.
  terms = named_terms("8/8/8/8/3l4/8/1L6/L7 w");
  CHECK(terms["captures_central"] == 1);
  CHECK(terms["captures_away"] == 1);
  CHECK(terms["captures_undefended"] == 1);
  CHECK(terms["captures_at_home"] == 0);
  CHECK(named_terms("8/8/8/8/l7/1L6/8/3L4 w")["captures_on_edge"] == 1);
}

TEST_CASE("Walls count the enemies that shut in pieces on the edge") {
  // d2 and e2 stand ahead of and beside d1; b7 is the corner a8's one inward neighbour.
  auto terms = named_terms("l7/1L6/8/8/8/8/3LL3/3l4 b");
  CHECK(terms["wall_front"] == 1);
  CHECK(terms["wall_diagonal"] == 2);
  CHECK(named_terms("8/8/8/1L6/l7/1L6/8/8 w")["wall_diagonal"] == -2);
}

TEST_CASE("Quiescence looks at captures of the enemy's main group near the centre of mass") {
  const auto forcing = [](const char* position) {
    const State state = Rules::parse_position(position);
    Moves moves;
    Evaluator::forcing_moves(state, moves);
    std::set<std::string> texts;
    for (const Move move : moves) texts.insert(Rules::move_text(state, move));
    return texts;
  };
  CHECK(forcing("L6l/8/8/8/2lll3/8/3L4/6L1 w") == std::set<std::string>{"d2xd4"});
  CHECK(forcing("L5ll/8/8/8/3l4/8/3L4/6L1 w").empty());
  CHECK(forcing("7l/8/8/8/2lll3/8/3L4/L5L1 w").empty());
}

}  // namespace
}  // namespace spar::loa
