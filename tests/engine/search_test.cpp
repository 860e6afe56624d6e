
#include <nlohmann/json.hpp>

#include "engine/base/words.h"
#include "engine/games/loa/evaluator.h"
#include "engine/games/loa/rules.h"
#include "engine/games/registry.h"
#include "engine/rules/opening.h"
#include "engine/rules/turn.h"
#include "engine/search/budget.h"
#include "engine/search/score.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"
#include "tests/support/ticking_clock.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

SearchResult choose(const Board& board, const Limit& limit, const RuleValues& rules = {},
                    bool stopped = false) {
  const auto game = loa_game(rules);
  const std::atomic<bool> stop = stopped;
  return game->engine(game->info().tuned_engine(), limit, ticking_now)
      ->choose(board, Clock::at_start(limit), stop);
}

// Every line to `depth`, then two plies of forcing moves: no pruning, table or ordering.
int minimax(const loa::Rules& rules, loa::Evaluator& evaluator, const loa::State& state, int depth,
            int ply) {
  if (const Ending ending = rules.ending(state); ending.over()) {
    return (half_points(ending.result, state.mover) - 1) * (kWin - ply);
  }
  loa::Moves moves;
  if (depth > 0) loa::Rules::legal_moves(state, 0, moves);
  if (depth <= 0 && depth > -2) loa::Evaluator::forcing_moves(state, moves);
  int best = depth > 0 ? -kInfinity : evaluator.evaluate(state).score();
  for (const loa::Move move : moves) {
    best = std::max(best, -minimax(rules, evaluator, state.after(move), depth - 1, ply + 1));
  }
  return best;
}

TEST_CASE("A search constant changes the search of a game that heeds it, and of no other") {
  const auto game = make_game(find_game(GENERATE("chess", "loa")));
  const char* moves = game->info().is_chess
                          ? "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5"
                          : "d1-d3 a4-c6 b8-b6 h3xf1 c1-e3 h2-f2 d3xa3 h6-f4 e8xc6 h7-f7";
  const auto board = open_game(*game, {.moves = moves}).board;
  const Limit limit{.clock = milliseconds(3000)};
  const auto outcome = [&](std::size_t constant, int value) {
    BuiltIn setting = game->info().tuned_engine();
    setting.search.at(constant) = value;
    const std::atomic<bool> never = false;
    const Limit used = constant == kMovesAhead ? limit : Limit{.depth = 6};
    return game->engine(setting, used, ticking_now)->choose(*board, Clock::at_start(used), never);
  };
  for (std::size_t constant = 0; constant < kSearchConstantCount; ++constant) {
    const SearchConstantInfo& range = kSearchConstantInfo.at(constant);
    INFO(game->info().name << ' ' << range.name);
    const bool changes = outcome(constant, range.min).nodes != outcome(constant, range.max).nodes;
    // loa has no forced turns, but release 1.0.0 let its tunes name their constant.
    if (game->info().is_chess || constant != kForcedPlies)
      CHECK(changes == game->heeds(static_cast<SearchConstant>(constant)));
  }
}

TEST_CASE("Without its guesses, the search returns the value of plain minimax") {
  const auto game = loa_game();
  const loa::Rules rules(game->info().usual_rules());
  loa::Evaluator evaluator(game->info().tuned_engine().weights);
  BuiltIn thorough = game->info().tuned_engine();
  for (const auto never : {kReverseFutilityMargin, kFutilityMargin, kSureMoves, kLazyMargin})
    thorough.search.at(never) = 100'000;
  for (const auto none : {kReduction, kReductionMerit, kReductionAtCut})
    thorough.search.at(none) = 0;
  const std::atomic<bool> stop = false;
  for (int seed = 0; seed < 12; ++seed) {
    const auto opened =
        open_game(*game, {.random_plies = 8 * seed, .seed = static_cast<std::uint64_t>(seed)});
    const std::string position = opened.board->position_text();
    const int depth = seed < 10 ? 2 : 3;
    INFO(position);
    CHECK(game->engine(thorough, {.depth = depth}, ticking_now)
              ->choose(*game->board(position), {}, stop)
              .score == minimax(rules, evaluator, loa::Rules::parse_position(position), depth, 0));
  }
}

TEST_CASE("The search finds the fastest forced wins of up to seven plies") {
  int solved = 0;
  for (const Json& row : vectors("loa-forced-wins.jsonl")) {
    const int plies = row["win_in_plies"];
    if (plies > 7) continue;
    INFO(row.dump());
    const auto board = loa_board(row["position"]);
    const SearchResult choice = choose(*board, {.nodes = 1'000'000});
    CHECK(choice.score == kWin - plies);
    CHECK(std::ranges::count(row["best_moves"].get<std::vector<std::string>>(),
                             board->move_text(choice.move)) == 1);
    ++solved;
  }
  CHECK(solved == 55);
}

TEST_CASE("With any one constant at either end, the search finds the fastest short wins") {
  const auto game = loa_game();
  const std::atomic<bool> never = false;
  for (const Json& row : vectors("loa-forced-wins.jsonl")) {
    if (row["win_in_plies"] != 3) continue;
    const auto board = loa_board(row["position"]);
    for (std::size_t constant = 0; constant < kSearchConstantCount; ++constant) {
      const SearchConstantInfo& range = kSearchConstantInfo.at(constant);
      for (const int value : {range.min, range.max}) {
        INFO(row.dump() << ' ' << range.name << ' ' << value);
        BuiltIn setting = game->info().tuned_engine();
        setting.search.at(constant) = value;
        CHECK(game->engine(setting, {.nodes = 50'000}, ticking_now)
                  ->choose(*board, {}, never)
                  .score == kWin - 3);
      }
    }
  }
}

TEST_CASE("Wherever a search is cut short, a win or loss that it announces is real") {
  const auto game = loa_game();
  int announced = 0;
  for (int seed = 0; seed < 12; ++seed) {
    const auto board =
        open_game(*game, {.random_plies = 8, .seed = static_cast<std::uint64_t>(seed)}).board;
    for (; !board->ending().over(); board->play(choose(*board, {.nodes = 100}).move)) {
      for (int nodes = 60; board->ply() > 24 && nodes < 600; nodes += nodes / 4) {
        const int score = choose(*board, {.nodes = nodes}).score;
        if (!is_decisive(score)) continue;
        INFO(board->position_text() << " at " << nodes << " nodes");
        // The truth may be faster.
        const int truth = choose(*board, {.nodes = 20'000}).score;
        CHECK((score > 0 ? truth >= score : truth <= score));
        ++announced;
      }
    }
  }
  CHECK(announced > 100);
}

TEST_CASE("A search that is cut short does not take the loss of one move for the loss of all") {
  // h4-d4 looks good and loses in four plies, but c4-d5 wins.
  const auto board = loa_board("2L5/8/8/1l2L3/2lL1l1l/3L1Lll/2L4l/8 b");
  for (int nodes = 20; nodes < 1000; nodes += 10)
    CHECK_FALSE(is_loss(choose(*board, {.nodes = nodes}).score));
}

TEST_CASE("Past the ply cap, where another runner plays on, the engine still evaluates") {
  for (const char* name : {"loa", "shatranj-dice"}) {
    const GameInfo& info = find_game(name);
    const auto score = [&](const char* cap) {
      RuleValues rules = info.usual_rules();
      info.set_rule(rules, "max_plies", cap);
      const auto board = open_game(*make_game(info), {.random_plies = 20, .seed = 3});
      const auto game = make_game(info, rules);
      const auto capped = game->board("");
      play_through(*capped, split_words(board.moves));
      capped->play_on();
      capped->roll(0);
      const std::atomic<bool> never = false;
      return game->engine(info.tuned_engine(), {.depth = 2}, ticking_now)
          ->choose(*capped, {}, never)
          .score;
    };
    CHECK(score("400") != 0);
    CHECK(score("10") == score("400"));
  }
}

TEST_CASE("A node limit is exact, and even one node gives a legal move") {
  const auto board = loa_board("");
  for (const int nodes : {1, 2, 35, 256, 257, 5000}) {
    const SearchResult choice = choose(*board, {.nodes = nodes});
    CHECK(choice.nodes == nodes);
    CHECK(choice.move < board->legal_count());
    CHECK_FALSE(is_decisive(choice.score));
  }
}

TEST_CASE("The first limit reached applies") {
  CHECK(choose(*loa_board(""), {.nodes = 1'000'000, .depth = 3}).depth == 3);
  CHECK(choose(*loa_board(""), {.nodes = 100, .depth = 9}).nodes == 100);
}

TEST_CASE("A move time is used up and not overstepped") {
  const Instant start = ticking_now();
  choose(*loa_board(""), {.movetime = milliseconds(50)});
  const Duration used = ticking_now() - start;
  // Two of the looks are this test's and the search's first.
  CHECK(used == milliseconds(52));
}

TEST_CASE("A move takes a fair share of a clock, whatever the increment") {
  const auto used = [](int clock, int increment) {
    const Instant start = ticking_now();
    choose(*loa_board(""), {.clock = milliseconds(clock), .increment = milliseconds(increment)});
    return ticking_now() - start;
  };
  CHECK(used(1000, 0) > milliseconds(20));
  CHECK(used(1000, 0) < milliseconds(200));

  // An engine may be told of an increment that is far more than it has left.
  const std::atomic<bool> never = false;
  const Limit limit{.clock = milliseconds(100), .increment = milliseconds(5000)};
  Budget budget(limit, 25, ticking_now);
  budget.start({.left = limit.clock}, never);
  const Instant start = ticking_now();
  while (budget.enter_node()) {
  }
  CHECK(ticking_now() - start < milliseconds(50));
}

TEST_CASE("A search whose best move best_move_changed may go deeper for twice as long") {
  const auto iterations = [](bool best_move_changed) {
    const Limit limit{.clock = milliseconds(1020)};
    const std::atomic<bool> never = false;
    Budget budget(limit, 25, ticking_now);
    budget.start(Clock::at_start(limit), never);
    int begun = 1;
    while (budget.allows(2, best_move_changed)) ++begun;
    return begun;
  };
  CHECK(iterations(false) == 20);
  CHECK(iterations(true) == 40);
}

TEST_CASE("A stopped search ends at once") {
  CHECK(choose(*loa_board(""), {.depth = 30}, {}, true).nodes == 0);
}

TEST_CASE("A losing side repeats a position only if that really draws") {
  // White is far behind, and c8-a8 brings back the start.
  const std::string position = "l6l/8/8/3LL3/3LL3/8/8/L6l w";
  const std::string moves = "d4-b4 a8-c8 b4-d4";
  const auto board = loa_board(position, moves);
  const SearchResult drawing = choose(*board, {.depth = 2});
  CHECK(board->move_text(drawing.move) == "c8-a8");
  CHECK(drawing.score == 0);

  const RuleValues threefold = {{"repetitions", "3"}};
  CHECK(choose(*loa_board(position, moves, threefold), {.depth = 2}, threefold).score < 0);
}

TEST_CASE("The search sees the ply cap coming") {
  const RuleValues capped = {{"max_plies", "2"}};
  CHECK(choose(*loa_board("", "", capped), {.depth = 4}, capped).score == 0);
}

}  // namespace
}  // namespace spar
