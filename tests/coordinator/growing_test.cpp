// Grown trees, on made-up games whose values are known. Each simulation prints what it measured.
#include <map>

#include <fmt/core.h>

#include "coordinator/runs/openings/growing_tree.h"
#include "engine/base/words.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/made_up_tree.h"
#include "tests/support/simulation.h"
#include "tests/support/stones.h"

namespace spar {
namespace {

MadeUp::State made_up_after(int tree, std::string_view line) {
  MadeUp::State state = MadeUp::parse_position(std::to_string(tree));
  for (const std::string_view turn : split_words(line)) state = MadeUp::play(state, turn[0] - '0');
  return state;
}

// An engine that `sees` rates a position with an error as large as the differences between moves.
GrowingTree grow_made_up(int tree, int games, bool sees) {
  GrowingTree growing(RefereedGame<MadeUp>(), {.position = std::to_string(tree)}, MadeUp::kPlies,
                      tree);
  Random random(derive(tree, "games"));
  for (int number = 0; number < games; ++number) {
    std::vector<std::optional<double>> scores;
    for (const int node : growing.unrated()) {
      const double lead = made_up_after(tree, growing.tree().line(node)).lead;
      scores.emplace_back();
      if (sees) scores.back() = 200 * (lead + (0.8 * (random.fraction() - 0.5)));
    }
    if (!scores.empty()) growing.rate(scores);
    const auto leaf = made_up_after(tree, growing.tree().line(growing.end_of(number)));
    growing.absorb({.outcome = {.result = MadeUp::play_out(leaf, random), .number = number}});
  }
  return growing;
}

TreeMoves moves_in(const GrowingTree& growing) { return growing.moves(growing.values(), {}); }

// What a trial claims to measure.
double value_of_good_play(int tree, const GrowingTree& growing, int node) {
  double sum = 0;
  double weights = 0;
  for (const auto [child, weight] : growing.confirmed()->ranking(node, 0)) {
    if (weight > 0) sum += weight * value_of_good_play(tree, growing, child);
    weights += weight;
  }
  return weights > 0 ? sum / weights
                     : MadeUp::mean_value(made_up_after(tree, growing.tree().line(node)));
}

TreeMoves explore_made_up(int tree, int games) {
  OpeningTree full(RefereedGame<MadeUp>(), {.position = std::to_string(tree)});
  full.grow_all(MadeUp::kPlies);
  const std::vector<int> leaves = full.levels().back();
  std::vector<Tally> tallies(full.nodes().size());
  Random random(derive(tree, "games"));
  for (const int leaf : leaves) {
    const auto state = made_up_after(tree, full.line(leaf));
    for (std::size_t game = 0; game < games / leaves.size(); ++game) {
      const GameOutcome outcome{.result = MadeUp::play_out(state, random)};
      tallies[leaf].add_unit({&outcome, 1}, false);
    }
  }
  TreeMoves moves = moves_of(full, explored_values(full, tallies), {});
  mark_main_moves(moves, merit_by_best_play);
  return moves;
}

bool has_best_first_move(int tree, const TreeMoves& moves) {
  const std::string& first = std::ranges::find_if(moves, &TreeMove::is_main)->turn;
  return MadeUp::best_value(made_up_after(tree, first)) ==
         MadeUp::best_value(made_up_after(tree, ""));
}

TEST_CASE("Simulation: a grown tree finds the best first move in a quarter of the games") {
  constexpr int kTrees = 100;
  constexpr int kGames = 81'920;  // Twenty for each leaf.
  std::array<int, 3> found{};
  for (int tree = 0; tree < kTrees; ++tree) {
    found[0] += int{has_best_first_move(tree, explore_made_up(tree, kGames))};
    found[1] += int{has_best_first_move(tree, moves_in(grow_made_up(tree, kGames / 4, false)))};
    found[2] += int{has_best_first_move(tree, moves_in(grow_made_up(tree, kGames / 4, true)))};
  }
  fmt::print("best first moves in {} trees: {} full; grown, {} blind and {} with ratings\n", kTrees,
             found[0], found[1], found[2]);
  CHECK(found[1] >= found[0]);
  CHECK(found[2] >= found[0]);
}

TEST_CASE(
    "Simulation: a grown tree's intervals miss 5% of the time, unlike those of all its games") {
  Rate fresh;
  Rate naive;
  for (int tree = 0; tree < 600; ++tree) {
    const GrowingTree growing = grow_made_up(tree, 4000, tree % 2 == 0);
    const LineValues values = growing.values();
    // Later moves share their games with these.
    for (const OpeningTree::Branch& first : growing.tree().nodes()[0].branches) {
      const LineFigures shown = figures_of(growing.tree().nodes()[first.node], values[first.node]);
      if (!shown.first_score || !shown.first_score95) continue;
      const double truth = value_of_good_play(tree, growing, first.node);
      fresh.add(std::abs(*shown.first_score - truth) > *shown.first_score95);
      const auto games = static_cast<double>(shown.games);
      naive.add(std::abs((static_cast<double>(shown.first_wins) / games) - truth) >
                kZ95 * 0.5 / std::sqrt(games));
    }
  }
  CHECK(std::abs(fresh.excess("intervals from fresh games that miss")) < 3);
  CHECK(naive.excess("intervals from all games that would miss") > 10);
}

// The engine would always play `own`. The first player wins every game, but the scores on the way
// say so only if the line has the move `marked` at that ply.
GrowingTree grow_biased(std::size_t ply, const std::string& marked, const std::string& own) {
  GrowingTree growing(RefereedGame<MadeUp>(), {.position = "1"}, 3, 1);
  for (int number = 0; number < 4000; ++number) {
    if (const auto unrated = growing.unrated(); !unrated.empty())
      growing.rate(std::vector<std::optional<double>>(unrated.size(), 0));
    const Turns line = turns_of(growing.tree().line(growing.end_of(number)));
    const double score = ply < line.size() && line[ply] == marked ? 300 : 0;
    growing.absorb({.outcome = {.result = Result::kFirstWins, .number = number},
                    .first_turn = own,
                    .scores = std::vector<double>(40, score)});
  }
  return growing;
}

TEST_CASE("A grown tree steers by the scores in its games, and reports only their results") {
  for (const std::string good : {"3", "6"}) {
    const GrowingTree growing = grow_biased(0, good, "");
    const TreeMoves moves = moves_in(growing);
    const auto main = std::ranges::find_if(moves, &TreeMove::is_main);
    CHECK(main->turn == good);
    CHECK(main->first_score == 1);
  }
}

TEST_CASE("A grown tree studies a bad move if the engine would make it") {
  const auto games_of_bad_reply = [](const std::string& own) {
    const GrowingTree growing = grow_biased(1, "7", own);
    std::int64_t games = 0;
    for (const TreeMove& move : moves_in(growing))
      games += move.ply == 1 && move.turn == "7" ? move.games : 0;
    return games;
  };
  CHECK(games_of_bad_reply("7") > 4 * games_of_bad_reply("6"));
}

TEST_CASE("Games take as few random plies as keep them apart, but fresh ones take all") {
  GrowingTree growing(RefereedGame<MadeUp>(), {.position = "1"}, 1, 1);
  growing.rate(std::vector<std::optional<double>>(growing.unrated().size()));
  std::map<int, std::vector<int>> by_leaf;
  for (int number = 0; number < 100; ++number) {
    const int plies = growing.random_plies_of(number, 3);
    if (number < 92) by_leaf[growing.end_of(number)].push_back(plies);
    if (number >= 92) CHECK(plies == 3);
    growing.absorb({.outcome = {.result = Result::kDraw, .number = number}});
  }
  by_leaf[1].resize(6);
  CHECK(by_leaf[1] == std::vector{0, 1, 2, 2, 3, 3});
}

TEST_CASE("A trial spreads its games over the good lines, and leaves out the bad") {
  // Below the start, 1 and 2 are good and 3 is not. All three are leaves.
  TreeTrial trial(0, 1, {{{1, 30}, {2, 10}, {3, 0}}, {}, {}, {}});
  Random random(1);
  for (int game = 0; game < 6000; ++game) {
    const TreePath path = trial.draw(random);
    const std::array results = {Result::kFirstWins, Result::kDraw, Result::kSecondWins};
    trial.add(path, {.result = results.at(path.leaf() - 1)}, false);
  }
  CHECK_THAT(trial.tally(0).score(), WithinAbs(0.875, 0.02));
  CHECK(trial.tally(0).games(Result::kSecondWins) == 0);
  CHECK(trial.tally(3).games() > 100);
}

TEST_CASE("A grown tree takes a win at once, under every face that allows it") {
  // Two stones are left: face T can take both, and any other move leaves the other side a chance.
  GrowingTree growing(StonesGame(), {.position = "2"}, 4, 1);
  for (int number = 0; number < 200; ++number) {
    if (const auto unrated = growing.unrated(); !unrated.empty())
      growing.rate(std::vector<std::optional<double>>(unrated.size()));
    const Result ending = growing.tree().nodes()[growing.end_of(number)].result;
    growing.absorb({.outcome = {.result = ending == Result::kUnfinished ? Result::kDraw : ending,
                                .number = number}});
  }
  CHECK(growing.confirmed()->end() == 200);
  Turns mains;
  for (const TreeMove& move : moves_in(growing)) {
    if (move.ply == 0 && move.is_main) mains.push_back(move.turn);
    if (move.ply == 0 && move.turn == "T/2") CHECK(move.first_score == 1);
  }
  CHECK(mains == Turns{"X/pass", "O/1", "T/2"});
}

}  // namespace
}  // namespace spar
