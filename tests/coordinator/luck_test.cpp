#include "coordinator/stats/luck.h"

#include <fmt/core.h>

#include "coordinator/store/start_run.h"
#include "engine/games/registry.h"
#include "engine/search/luck_judge.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"
#include "tests/support/simulation.h"

namespace spar {
namespace {

// A game of seven tosses of a coin, whose sum mostly decides it. The judge is rough, and does not
// know that one player is the better.
class CoinGame {
 public:
  explicit CoinGame(double score) {
    double step = 4;
    for (int i = 0; i < 40; ++i, step /= 2) edge_ += expected_score() < score ? step : -step;
  }

  void play_pair(LuckAdjustment& pairs, Random& random) const {
    int points = 0;
    double luck = 0;
    for (int game = 0; game < 2; ++game) {
      int sum = 0;
      for (int left = kTosses; left > 0; --left) {
        const int toss = happens(0.5, random) ? 1 : -1;
        const auto chance = [&](int lead) { return logistic(2 * lead / std::sqrt(left)); };
        luck += (chance(sum + toss) - chance(sum - toss)) / 4;
        sum += toss;
      }
      points += 2 * int{happens(winning_chance(sum), random)};
    }
    pairs.add(points, luck);
  }

 private:
  static constexpr int kTosses = 7;

  static double logistic(double x) { return 1 / (1 + std::exp(-x)); }
  [[nodiscard]] double winning_chance(int sum) const { return logistic(2 * (sum + edge_)); }

  [[nodiscard]] double expected_score() const {
    double score = 0;
    double ways = 1;
    for (int heads = 0; heads <= kTosses; ++heads) {
      score += ways * winning_chance((2 * heads) - kTosses) / (1 << kTosses);
      ways *= (kTosses - heads) / (heads + 1.0);
    }
    return score;
  }

  double edge_ = 0;
};

TEST_CASE("Simulation: an interval that is adjusted for luck misses 5% of the time") {
  const double elo = GENERATE(0.0, 100.0);
  const CoinGame game(logistic_score(elo));
  Random random(static_cast<int>(elo));
  Rate misses;
  double worth = 0;
  while (misses.trials < 2000) {
    LuckAdjustment pairs;
    for (int pair = 0; pair < 100; ++pair) game.play_pair(pairs, random);
    const Evidence evidence = pairs.evidence().value_or(Evidence());
    const Strength figures = strength(evidence);
    misses.add(std::abs(figures.elo.value_or(1e9) - elo) > figures.elo95.value_or(0));
    worth += evidence.pairs / 100 / 2000;
  }
  CHECK(std::abs(misses.excess(fmt::format("luck-adjusted intervals that miss {}", elo))) < 3);
  CHECK(worth > 2);
}

TEST_CASE("Simulation: an SPRT that is adjusted for luck errs at most 5% of the time") {
  const auto model = GENERATE(EloModel::kNormalized, EloModel::kLogistic);
  const auto truth = GENERATE(Verdict::kH0, Verdict::kH1);
  const Sprt sprt{.elo0 = 0, .elo1 = 25, .model = model};
  // Without draws, a game's variance is a quarter, and the two models agree.
  const CoinGame game(logistic_score(truth == Verdict::kH0 ? sprt.elo0 : sprt.elo1));
  Random random(derive(static_cast<int>(model), static_cast<int>(truth)));
  Rate errors;
  int played = 0;
  while (errors.trials < 1000) {
    LuckAdjustment pairs;
    for (; sprt.verdict(pairs.llr(sprt).value_or(0)) == Verdict::kUndecided; ++played)
      game.play_pair(pairs, random);
    errors.add(sprt.verdict(pairs.llr(sprt).value_or(0)) != truth);
  }
  CHECK(errors.excess(fmt::format("luck-adjusted {} SPRT errors under {}",
                                  kEloModels[static_cast<int>(model)], name_of(truth))) < 2);
  CHECK(errors.hits > 20);
  // As played, it takes about 510 pairs.
  CHECK(played / errors.trials < 255);
}

TEST_CASE("Simulation: it errs no more where a patch seldom changes a game") {
  const Sprt sprt{.elo0 = 0, .elo1 = 25};
  constexpr double kShareChanged = 0.1;
  const auto truth = GENERATE(Verdict::kH0, Verdict::kH1);
  const double lead = truth == Verdict::kH0 ? 0 : sprt.score_at(sprt.elo1, kShareChanged / 8) - 0.5;
  const CoinGame game(0.5 + (lead / kShareChanged));
  Random random(static_cast<int>(truth));
  Rate errors;
  while (errors.trials < 1000) {
    LuckAdjustment pairs;
    while (sprt.verdict(pairs.llr(sprt).value_or(0)) == Verdict::kUndecided) {
      // The other pairs are one game twice.
      happens(kShareChanged, random) ? game.play_pair(pairs, random) : pairs.add(2, 0);
    }
    errors.add(sprt.verdict(pairs.llr(sprt).value_or(0)) != truth);
  }
  CHECK(errors.excess(fmt::format("luck-adjusted SPRT errors under {}, from mostly even pairs",
                                  name_of(truth))) < 2);
}

TEST_CASE("Luck that explains nothing does no harm, and few pairs are not adjusted") {
  Random random(1);
  LuckAdjustment adjusted;
  Pairs pairs{};
  for (int pair = 0; pair < 2000; ++pair) {
    const int points = Source{0.6}.draw(random);
    ++pairs[points];
    adjusted.add(points, 3 * (random.fraction() - 0.5));
    if (pair == 20) CHECK_FALSE(adjusted.evidence());
  }
  const Evidence evidence = adjusted.evidence().value_or(Evidence());
  CHECK_THAT(evidence.score, WithinAbs(mean_score(pairs), 0.001));
  CHECK_THAT(evidence.pairs, WithinAbs(2000, 20));
}

TEST_CASE("The luck of the faces of a roll adds up to nothing, and is the mover's") {
  const GameInfo& info = find_game(GENERATE("pillar-dice-6", "citadel", "shatranj-dice"));
  const auto game = make_game(info);
  int largest = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const auto board =
        open_game(*game, {.random_plies = 9 + (seed % 2), .seed = derive(0, seed)}).board;
    int sum = 0;
    for (int face = 0; face < std::ssize(board->die()); ++face) {
      LuckJudge judge(*game, info.tuned_engine(), 50);
      board->roll(face);
      judge.judge(*board);
      sum += judge.luck();
      largest = std::max(largest, judge.luck());
    }
    CHECK(std::abs(sum) < std::ssize(board->die()));  // For rounding.
  }
  CHECK(largest > kLuckPerPoint / 100);
}

std::string dice_match(const std::string& keys, const std::string& game = "pillar-dice",
                       int nodes = 200) {
  return fmt::format(
      "{{game: {}, limit: {{nodes: {}}}, players: [{{name: a}}, {{name: b, weights: plain}}], "
      "match: {{{}}}}}",
      game, nodes, keys);
}

TEST_CASE("Luck is judged by default where that saves time, and changes no game") {
  const auto judge_of = [](const std::string& yaml) {
    return config_from(yaml, "match").judge_nodes;
  };
  CHECK(judge_of(dice_match("games: 2", "pillar-dice-6", 4800)) == 200);
  CHECK(judge_of(dice_match("games: 2", "pillar-dice-6", 50)) == 0);
  CHECK(judge_of(dice_match("games: 2, luck: true", "pillar-dice-6", 50)) == 30);
  CHECK(judge_of(dice_match("games: 2", "citadel", 500)) == 0);
  CHECK(judge_of(dice_match("games: 2, luck: no", "loa")) == 0);
  CHECK_THAT(refusal([&] { return judge_of(dice_match("games: 2, luck: true", "loa")); }),
             says("a die"));

  const Json judged = calm_outcome(dice_match("games: 300"));
  const Json raw = calm_outcome(dice_match("games: 300, luck: false"));
  CHECK(judged["digest"] == raw["digest"]);
  const Json& match = judged["matches"][0];
  CHECK(match["pairs"] == raw["matches"][0]["pairs"]);
  CHECK(match["raw_elo"] == raw["matches"][0]["elo"]);
  CHECK(match["raw_elo95"] == raw["matches"][0]["elo95"]);
  CHECK(match["elo95"] < match["raw_elo95"]);
  CHECK(raw["matches"][0]["luck"].is_null());
}

TEST_CASE("A worker that reports wrong luck is barred") {
  Rig rig;
  const std::int64_t run = rig.submit(dice_match("games: 4"));
  v1::ReportRequest report =
      play_honestly(rig.lease(worker_named(1)).value_or(v1::Batch()), worker_named(1));
  report.mutable_games(0)->set_luck(report.games(0).luck() - 1);
  rig.deliver(report);
  rig.finish(worker_named(2));
  CHECK(rig.queue().ban_of(1) != nullptr);
  CHECK(rig.status(run)["finished"] == true);
}

TEST_CASE("A match that release 1.0.0 began goes on with its seed, and without a judge") {
  const std::string yaml =
      "{game: pillar-dice, players: [{name: a, engine: e, commit: 1234abc}, {name: b}], match: "
      "{games: 2";
  Rig rig;
  Config early = config_from(yaml + ", luck: false}, seed: 1}", "match");
  RunRow row = start_run(rig.store(), early).row;
  const auto start = [&] {
    Config config = config_from(yaml + "}}", "match");
    const std::int64_t run = start_run(rig.store(), config).row.id;
    return std::tuple(run == row.id, config.seed == 1, config.judge_nodes == 0);
  };
  if (GENERATE(false, true)) {
    // That release stored no labels, which tell a seed that was given from one that was not.
    Json stored = Json::parse(row.config);
    stored.erase("labels");
    row.config = stored.dump();
    rig.store().start_run(row);
    CHECK(start() == std::tuple(true, true, true));
    CHECK(start() == std::tuple(true, true, true));
  } else {
    CHECK(start() == std::tuple(false, false, false));
  }
}

}  // namespace
}  // namespace spar
