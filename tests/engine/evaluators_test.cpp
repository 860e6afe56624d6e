#include <numeric>

#include <nlohmann/json.hpp>

#include "engine/base/random.h"
#include "engine/games/bashni/terms.h"
#include "engine/games/dual/terms.h"
#include "engine/games/pillar/terms.h"
#include "engine/games/registry.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

// Wanders up and down a tree, as a search does, and now and then wants no score.
template <class K, class R>
void check_incremental_scores(const R& rules, std::string_view game) {
  Random random(1);
  Weights weights(find_game(game).weights.size());
  for (int& weight : weights) weight = random.below(2001) - 1000;
  K evaluator(weights);
  std::vector line = {rules.start()};
  for (int step = 0; step < 4000; ++step) {
    const auto state = line.back();
    const int ply = static_cast<int>(line.size()) - 1;
    if (random.below(4) == 0) {
      std::ignore = evaluator.survey(state, ply);
    } else {
      std::vector<double> terms(weights.size());
      K::count_terms(state, {terms});
      INFO(game << ' ' << R::position_text(state));
      REQUIRE(evaluator.evaluate(state, ply).score() ==
              std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0));
    }
    if (ply == kMaxPly || random.below(8) == 0)
      line.resize(line.size() - random.below(std::min(ply, 8) + 1));
    if (line.size() > kMaxPly) line.resize(1);
    typename R::Moves moves;
    R::all_moves(line.back(), moves);
    const auto next = rules.play(line.back(), moves[random.below(moves.size())]);
    if (rules.ending(next).over()) {
      line = {rules.start()};
    } else {
      line.push_back(next);
    }
  }
}

TEST_CASE("An incremental evaluation is the weights times the terms") {
  check_incremental_scores<pillar::Evaluator>(pillar::Rules({}, 400), "pillar");
  check_incremental_scores<pillar::Evaluator>(
      pillar::Rules({.size = 6, .has_check = false, .has_die = true}, 400), "pillar-dice-6");
  check_incremental_scores<bashni::Evaluator>(bashni::Rules(false, 400), "bashni");
}

TEST_CASE("Each weight of release 1.0.0 counts what it did") {
  for (const Json& row : vectors("terms-1.0.0.jsonl")) {
    const GameInfo& info = find_game(row["game"].get<std::string>());
    const auto game = make_game(info);
    std::vector<double> terms(info.weights.size());
    game->count_terms(*game->board(row["position"].get<std::string>()), terms);
    for (const auto& [name, term] : row["terms"].items()) {
      INFO(info.name << ' ' << row["position"] << ' ' << name);
      CHECK(terms[info.find_tunable(name).index] == term);
    }
  }
}

TEST_CASE("Sliding attacks from the tables are those along the rays") {
  Random random(1);
  for (int round = 0; round < 6400; ++round) {
    const int from = round % kSquares;
    const Bits half = random.next();
    const Bits occupied = half & random.next();
    const auto along = [&](Direction one, Direction other) {
      return slide(one, from, occupied) | slide(opposite(one), from, occupied) |
             slide(other, from, occupied) | slide(opposite(other), from, occupied);
    };
    REQUIRE(bishop_attacks(from, occupied) == along(kNorthEast, kNorthWest));
    REQUIRE(rook_attacks(from, occupied) == along(kNorth, kEast));
  }
}

TEST_CASE("The answers to an attack on the king in dual lack only moves that lose at once") {
  Random random(1);
  int dropped = 0;
  dual::State state = dual::Rules::start();
  for (int ply = 0; ply < 5000; ++ply) {
    dual::Moves moves;
    dual::Rules::legal_moves(state, 0, moves);
    dual::Moves answers = moves;
    if (dual::Terms::is_forced(state)) dual::Terms::keep_answers(state, answers);
    REQUIRE_FALSE(answers.empty());
    for (const Lift move : moves) {
      if (std::ranges::count(answers, move) > 0) continue;
      const dual::State next = dual::Rules::play(state, move);
      REQUIRE_FALSE(dual::Rules::ending(next).over());
      REQUIRE(next.attackers(std::countr_zero(next.king(state.mover)), next.mover) != 0);
      ++dropped;
    }
    state = dual::Rules::play(state, answers[random.below(answers.size())]);
    if (dual::Rules::ending(state).over() || ply % 300 == 0) state = dual::Rules::start();
  }
  CHECK(dropped > 1000);
}

}  // namespace
}  // namespace spar
