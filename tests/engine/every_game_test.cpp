#include <set>

#include "engine/game/opening.h"
#include "engine/game/turn.h"
#include "engine/input/names.h"
#include "engine/random.h"
#include "engine/registry.h"
#include "engine/self_play.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

TEST_CASE("In random play of every game, positions and moves survive being written and read") {
  for (const GameInfo& info : all_games()) {
    const auto game = make_game(info);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      Random random(seed);
      for (const auto board = game->board(""); !board->ending().over();) {
        const auto copy = game->board(board->position_text());
        REQUIRE(copy->position_text() == board->position_text());
        REQUIRE(copy->perft(1) == board->perft(1));
        roll_die(*board, seed);
        const int move = random.below(board->legal_count());
        REQUIRE(board->find_move(board->move_text(move)) == move);
        board->play(move);
      }
    }
  }
}

TEST_CASE("Every game ships a tuned value for each of its weights") {
  for (const GameInfo& info : all_games()) CHECK(names_of(info.tuned) == names_of(info.weights));
}

TEST_CASE("An opening depends on its seed alone, and different seeds give different openings") {
  const auto game = loa_game();
  std::set<std::string> openings;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Opening opening{.moves = "D1B3", .random_plies = 7, .seed = seed};
    const OpenedGame opened = open_game(*game, opening);
    REQUIRE(opened.moves == open_game(*game, opening).moves);
    REQUIRE(opened.board->ply() == 8);
    REQUIRE_THAT(opened.moves, StartsWith("d1-b3 "));
    openings.insert(opened.moves);
  }
  CHECK(openings.size() == 200);
}

TEST_CASE("A random opening that ends the game is drawn again") {
  // Many of Black's moves here win at once.
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Opening opening{.position = "l6l/8/8/8/3L1L2/8/8/8 w", .random_plies = 1, .seed = seed};
    REQUIRE_FALSE(open_game(*loa_game(), opening).board->ending().over());
  }
}

TEST_CASE("Self-play repeats exactly, and a change of one weight shows in its hash") {
  const auto game = loa_game();
  Weights weights = game->info().tuned_weights();
  const SelfPlay first = self_play(*game, weights, {.nodes = 100}, 3);
  CHECK(self_play(*game, weights, {.nodes = 100}, 3).hash == first.hash);
  ++weights[0];
  CHECK(self_play(*game, weights, {.nodes = 100}, 3).hash != first.hash);
}

TEST_CASE("The generator is SplitMix64") {
  // The first outputs of the reference implementation for the seed 0.
  Random random(0);
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(random.next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("Guided random plies are drawn from the best-rated moves alone") {
  // Only b1-d3 and its three mirror images take a piece from b1's class of squares to d3's.
  const auto game = loa_game();
  Guide guide{.among = 4, .weights = Weights(game->info().weights.size())};
  guide.weights[game->info().find_weight("square_d3")] = 1;
  guide.weights[game->info().find_weight("square_b1")] = -1;
  std::set<std::string> drawn;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    drawn.insert(open_game(*game, {.random_plies = 1, .seed = seed}, guide).moves);
  }
  CHECK(drawn == std::set<std::string>{"b1-d3", "g1-e3", "b8-d6", "g8-e6"});
}

}  // namespace
}  // namespace spar
