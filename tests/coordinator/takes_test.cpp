#include <fmt/core.h>

#include "coordinator/runs/match/match.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"
#include "tests/support/simulation.h"

namespace spar {
namespace {

Config takes_config(const std::string& players, const std::string& keys,
                    const std::string& more = "") {
  return config_from(
      fmt::format("{{game: loa, players: [{}, {{name: base}}], match: {{format: takes, {}}}, {}}}",
                  players, keys, more),
      "match");
}

// Gives each pair the half-points that `points_of` its take says. Returns the games.
template <class Points>
std::int64_t play_takes(Run& run, const Points& points_of) {
  std::int64_t number = 0;
  while (!run.finished()) {
    const int points = points_of(run.fixture(number).first->name);
    for (const int first_gets : {points / 2, 2 - (points - (points / 2))}) {
      run.absorb({.number = number,
                  .position = std::to_string(number / 2),
                  .result = static_cast<Result>(first_gets)});
      ++number;
    }
  }
  return number;
}

std::optional<std::string> winner_in(const Run& run) {
  return std::any_cast<MatchResults>(run.results()).winner();
}

TEST_CASE("Takes are played by promise, dropped at the lower bound, and end when one passes") {
  const auto run = make_run(takes_config("{name: bad}, {name: good}, {name: even}",
                                         "window: 3, sprt: {elo0: 0, elo1: 50, alpha: 0.06}"));
  CHECK(run->horizon() == 6);
  std::map<std::string, int> played;
  play_takes(*run, [&](const std::string& take) {
    const int turn = played[take]++ % 2;
    if (take == "even") return 1 + (2 * turn);
    return take == "good" ? 3 + turn : turn;
  });
  const Json results = results_json(*run);
  CHECK(results["winner"] == "good");
  CHECK(played["bad"] == 1);
  CHECK(results["matches"][1]["players"] == Json{"good", "base"});
  CHECK_THAT(results["matches"][1]["sprt"]["upper"].get<double>(),
             WithinAbs(std::log(0.95 / 0.02), 1e-9));

  const auto hopeless = make_run(takes_config("{name: a}, {name: b}", "sprt: {elo0: 0, elo1: 50}"));
  play_takes(*hopeless, [](const std::string& /*take*/) { return 0; });
  CHECK(results_json(*hopeless)["winner"].is_null());
  for (const Json& take : results_json(*hopeless).at("matches").get<std::vector<Json>>())
    CHECK(take["sprt"]["verdict"] == "H0");
}

TEST_CASE("Takes stop at their games, and when each has had all the openings") {
  const std::string sprt = "sprt: {elo0: 0, elo1: 1}";
  const auto draw = [](const std::string& /*take*/) { return 2; };
  CHECK(play_takes(*make_run(takes_config("{name: a}, {name: b}", sprt + ", games: 10")), draw) ==
        20);
  const auto run =
      make_run(takes_config("{name: a}, {name: b}", sprt, "start_from: {moves: d1-b3}"));
  CHECK(play_takes(*run, draw) == 4);
  CHECK(results_json(*run)["matches"][1]["sprt"]["out_of_openings"] == true);
}

TEST_CASE("Takes end alike however their games come back, and across a restart") {
  const std::string yaml =
      "{game: loa, limit: {nodes: 30}, players: [{name: a, weights: plain}, {name: b}, {name: c, "
      "weights: {base: plain, tempo: 9}}, {name: base, weights: plain}], match: {format: takes, "
      "window: 6, sprt: {elo0: 0, elo1: 60}}}";
  Rig rig({.audit_share = 0});
  const std::int64_t run = rig.submit(yaml);
  const auto early = rig.lease(worker_named(1), 2);
  while (rig.play_one(worker_named(2), 2)) {
  }
  rig.deliver(play_honestly(early.value_or(v1::Batch()), worker_named(1)));
  rig.restart();
  rig.finish(worker_named(3));
  CHECK(rig.status(run)["winner"] == "b");
  CHECK(outcome_of(rig.status(run)) == calm_outcome(yaml));
}

struct TakesTrial {
  double share_of_games = 0;  // Of those of five SPRTs.
  int good_found = 0;
  int worthless_passed = 0;
};

// Each take is at H0, but for at most one at H1.
TakesTrial try_five_takes(int sets, int elo1, bool has_good) {
  const std::string sprt = fmt::format("sprt: {{elo0: 0, elo1: {}}}", elo1);
  const Config five = takes_config("{name: a}, {name: b}, {name: c}, {name: d}, {name: e}", sprt);
  const Config one = takes_config("{name: a}", sprt);
  Random random(derive(elo1, int{has_good}));
  TakesTrial trial;
  std::array<double, 2> games{};
  for (int set = 0; set < sets; ++set) {
    const std::string good = has_good ? five.players[set % 5]->name : "";
    const auto points_of = [&](const std::string& take) {
      return Source{Source::normalized(take == good ? elo1 : 0)}.draw(random);
    };
    const auto run = make_run(five);
    games[0] += static_cast<double>(play_takes(*run, points_of));
    if (const auto winner = winner_in(*run))
      ++(winner == good ? trial.good_found : trial.worthless_passed);
    for (const SharedPlayer& take : std::span(five.players).first(5)) {
      games[1] += static_cast<double>(play_takes(
          *make_run(one), [&](const std::string& /*name*/) { return points_of(take->name); }));
    }
  }
  trial.share_of_games = games[0] / games[1];
  fmt::print(
      "{} sets of five takes at [0, {}], {} good: {:.3f} of the games, {} found, {} worthless "
      "passed\n",
      sets, elo1, int{has_good}, trial.share_of_games, trial.good_found, trial.worthless_passed);
  return trial;
}

TEST_CASE("Simulation: takes find the good one in fewer games, and seldom pass a worthless one") {
  const TakesTrial one_good = try_five_takes(100, 50, true);
  CHECK(one_good.share_of_games < 0.7);
  CHECK(one_good.good_found >= 88);
  CHECK(try_five_takes(100, 50, false).worthless_passed <= 9);
}

TEST_CASE("Benchmark: a thousand sets of five takes", "[.]") {
  const TakesTrial one_good = try_five_takes(1000, 20, true);
  CHECK(one_good.share_of_games <= 0.6);
  CHECK(one_good.good_found >= 900);
  CHECK(try_five_takes(1000, 20, false).worthless_passed <= 50);
}

}  // namespace
}  // namespace spar
