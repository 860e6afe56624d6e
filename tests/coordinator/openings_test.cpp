#include <map>
#include <numbers>

#include <nlohmann/json.hpp>

#include "coordinator/runs/openings/line_values.h"
#include "coordinator/runs/openings/observed_openings.h"
#include "coordinator/runs/openings/table.h"
#include "engine/base/words.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/stones.h"

namespace spar {
namespace {

using enum Result;

Tally tally_of(int wins, int losses) {
  Tally tally;
  for (int game = 0; game < wins + losses; ++game) {
    const GameOutcome outcome{.result = game < wins ? kFirstWins : kSecondWins, .plies = 10};
    tally.add_unit({&outcome, 1}, false);
  }
  return tally;
}

Json entry_of(const Json& table, const std::string& moves) {
  for (const char* list : {"lines", "transpositions"}) {
    for (const Json& line : table[list]) {
      if (line["moves"] == Json(split_words(moves))) return line;
    }
  }
  throw std::runtime_error("no line " + moves);
}

Json full_table(const Game& game, const OpeningTree& tree, const LineValues& values) {
  return table_json(make_table(game, tree, values[0], moves_of(tree, values, {})), game);
}

void observe(ObservedOpenings& observed, PlayedGame played, int plies) {
  const std::shared_ptr<const Game> game = loa_game();
  played.opening_plies = static_cast<int>(split_words(played.moves).size());
  observed.add(game, trace(*game, played, plies));
}

// The sequences of moves that the tree stands for, below `node`.
std::uint64_t sequences(const OpeningTree& tree, int node) {
  std::uint64_t sum = 0;
  for (const auto& branch : tree.nodes()[node].branches) {
    sum += branch.turns.size() * sequences(tree, branch.node);
  }
  return std::max<std::uint64_t>(sum, 1);
}

TEST_CASE("The tree merges mirror images and transpositions, and loses no line") {
  OpeningTree tree(*loa_game(), {});
  tree.grow_all(3);
  CHECK(sequences(tree, 0) == 44'952);  // Perft 3.

  const Json table = full_table(*loa_game(), tree, LineValues(tree.nodes().size()));
  CHECK(tree.levels()[1].size() == 36 / 4);
  CHECK(entry_of(table, "d1-b3")["mirrors"] == Json{"d8-b6", "e1-g3", "e8-g6"});
  CHECK(entry_of(table, "c1-c3 h7-f7 b1-b3")["same_as"] == Json{"b1-b3", "h7-f7", "c1-c3"});
  CHECK(table["lines"].size() + 1 == tree.nodes().size());
}

TEST_CASE("All eight symmetries of the board are merged, and colours are not") {
  const auto hash = [](const char* position) { return loa_board(position)->symmetric_hash(); };
  const std::uint64_t original = hash("l6l/8/8/8/8/8/8/1L2L3 w");
  CHECK(hash("7l/8/8/L7/8/8/L7/7l w") == original);
  CHECK(hash("3L2L1/8/8/8/8/8/8/l6l w") == original);
  CHECK(hash("l6l/8/8/8/8/8/8/1L2L3 b") != original);
  CHECK(hash("l6l/8/8/8/8/8/8/1L3L2 w") != original);
}

TEST_CASE("A line's score does not depend on how many games its replies got") {
  // From 9 stones: a pass (2 in 6), one stone (2 + 1 in 6), or two (1 in 6).
  OpeningTree tree(StonesGame(), {.position = "9"});
  tree.grow_all(1);
  REQUIRE(tree.nodes().size() == 4);
  for (const int scale : {1, 50}) {
    const std::vector tallies = {Tally(), tally_of(0, 4), tally_of(scale, scale), tally_of(3, 1)};
    const LineValue start = explored_values(tree, tallies)[0];
    CHECK_THAT(start.estimate.value_or(Estimate()).score, WithinAbs(((3 * 0.5) + 0.75) / 6, 1e-12));
    CHECK(start.tally.games() == 8 + (2 * scale));
  }
  const std::vector unplayed = {Tally(), Tally(), tally_of(1, 1), tally_of(1, 1)};
  CHECK_FALSE(explored_values(tree, unplayed)[0].estimate);
}

TEST_CASE("Best play picks the best move under each face, and averages the faces") {
  OpeningTree tree(StonesGame(), {.position = "9"});
  tree.grow_all(1);
  const std::vector tallies = {Tally(), tally_of(2000, 8000), tally_of(5000, 5000),
                               tally_of(7000, 3000)};
  const Json table = full_table(StonesGame(), tree, explored_values(tree, tallies));
  CHECK_THAT(table["start"]["best_play"].get<double>(), WithinAbs((0.2 + 0.5 + 0.7) / 3, 1e-3));
  CHECK(table["lines"].size() == 4);
  CHECK(entry_of(table, "T/1")["face"] == "T");
  CHECK(entry_of(table, "T/1")["same_as"] == Json{"O/1"});
}

TEST_CASE("The second player's best play is the lowest score, and a transposed end counts once") {
  OpeningTree tree(StonesGame(), {.position = "9"});
  tree.grow_all(2);
  // The ends have 9 down to 5 stones, and score 90% down to 50%.
  std::vector<Tally> tallies(tree.nodes().size());
  const std::vector<int> ends = tree.levels()[2];
  REQUIRE(ends.size() == 5);
  for (int i = 0; i < 5; ++i) tallies[ends[i]] = tally_of(9000 - (1000 * i), 1000 + (1000 * i));
  const Json table = full_table(StonesGame(), tree, explored_values(tree, tallies));
  CHECK(table["start"]["games"] == 50'000);
  CHECK_THAT(entry_of(table, "X/pass")["best_play"].get<double>(),
             WithinAbs((0.9 + 0.8 + 0.7) / 3, 2e-3));
}

TEST_CASE("An openings run gives every line a game, then shares games out by chance") {
  const Config config =
      config_from("game: loa\nlimit: {nodes: 20}\nopenings: {games: 909, plies: 1}", "openings");
  const auto run = make_run(config);
  std::map<std::string, int> games;
  for (int number = 0; number < 909; ++number) {
    ++games[run->fixture(number).opening.moves];
    if (number == 8) CHECK(games.size() == 9);
  }
  for (const auto& [line, count] : games) CHECK(std::abs(count - 101) <= 2);
}

TEST_CASE("An openings run counts its games under their lines, from a given start") {
  const Config config = config_from(R"(
game: loa
limit: {nodes: 20}
start_from: {position: l6l/8/8/8/8/8/8/L2L4 w}
openings: {games: 60, plies: 1})",
                                    "openings");
  const auto run = make_run(config);
  std::map<std::string, std::array<int, 3>> results;
  for (const PlayedGame& game : play_out(config, *run)) {
    ++results[game.moves.substr(0, 5)][half_points(game.result, kFirst)];
  }
  const Json summary = table_json(std::any_cast<OpeningTable>(run->results()), *loa_game());
  CHECK(summary["lines"].size() == results.size());
  for (const auto& [move, counts] : results) {
    const Json line = entry_of(summary, move);
    CHECK(Json{line["second_wins"], line["draws"], line["first_wins"]} == Json(counts));
  }
  const Json winning = entry_of(summary, "a1-c1");
  CHECK(winning["result"] == "1-0");
  CHECK(winning["first_score95"] == 0.0);
  CHECK(summary["start"]["best_play"] == 1.0);
  CHECK_THAT(summary["continuation"].get<std::string>(), says("8 more plies") && says("20 nodes"));
}

TEST_CASE("Observed games are pooled over mirror images, and strangers are left out") {
  ObservedOpenings observed({.plies = 2});
  observe(observed, {.position = "l6l/8/8/8/8/8/8/L3L3 w", .result = kDraw}, 2);
  observe(observed, {.moves = "e8-g6 a5-c7 b1-b3", .result = kFirstWins}, 2);
  observe(observed, {.moves = "d1-b3 h4-f2", .result = kDraw}, 2);
  observe(observed, {.moves = "d1-b3", .result = kSecondWins}, 2);
  observe(observed, {.moves = "b1-b3", .result = kUnfinished}, 2);
  observe(observed, {.position = "l6l/8/8/8/8/8/8/L2L4 w", .result = kDraw}, 2);
  const Json table = table_json(observed.finish(), *loa_game());

  CHECK(table["start"]["games"] == 3);
  CHECK(observed.unfinished_games() == 1);
  CHECK(observed.games_from_elsewhere() == 2);
  REQUIRE(table["lines"].size() == 2);
  CHECK(entry_of(table, "d1-b3")["first_score"] == 0.5);
  CHECK(entry_of(table, "d1-b3")["mean_plies"] == 2.0);
  CHECK(entry_of(table, "d1-b3 h4-f2")["first_score"] == 0.75);
}

TEST_CASE("An observed interval knows about pairs and repeats") {
  // 200 games, half of them won by each side. Any text will do after the plies that are read.
  const auto half_width = [](const auto& game_of) {
    ObservedOpenings observed({.plies = 1});
    for (int number = 0; number < 200; ++number) observe(observed, game_of(number), 1);
    return observed.finish().start.first_score95.value_or(1);
  };
  const auto single = [](int n) {
    return PlayedGame{.moves = "d1-b3 " + std::to_string(n),
                      .result = n / 2 % 2 == 0 ? kFirstWins : kSecondWins};
  };
  const double independent = 1.96 * std::sqrt(0.25 / 200);
  CHECK_THAT(half_width(single), WithinAbs(independent, 1e-3));
  CHECK_THAT(half_width([&](int n) { return single(n % 100); }),
             WithinAbs(independent * std::numbers::sqrt2, 1e-3));
  const auto by_strangers = [&](int n) {
    PlayedGame played = single(n % 4);
    played.first = std::to_string(n);
    return played;
  };
  CHECK_THAT(half_width(by_strangers), WithinAbs(independent, 1e-3));
  const auto paired = [&](int n) {
    PlayedGame played = single(n);
    played.first = n % 2 == 0 ? "a" : "b";
    played.second = n % 2 == 0 ? "b" : "a";
    return played;
  };
  CHECK_THAT(half_width(paired), WithinAbs(independent * std::numbers::sqrt2, 1e-3));
}

}  // namespace
}  // namespace spar
