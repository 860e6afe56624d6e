#include <set>

#include <fmt/core.h>

#include "coordinator/model/fingerprint.h"
#include "coordinator/queue/trust/legality.h"
#include "coordinator/stats/repeats.h"
#include "engine/games/registry.h"
#include "engine/search/self_play.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

std::vector<PlayedGame> games_of_run(const Rig& rig, std::int64_t run) {
  std::vector<PlayedGame> games;
  rig.store().read_games(run, {.first = 0, .end = rig.status(run)["games"]},
                         [&](const PlayedGame& game) {
                           games.push_back(game);
                           return true;
                         });
  return games;
}

TEST_CASE("Self-play plays each opening once, and ends when there are no more") {
  // Of the 16 first moves of Ataxx, 5 differ by more than a reflection.
  const Config config = config_from(
      "{game: ataxx, limit: {nodes: 20}, start_from: {random_plies: 1}, selfplay: {games: 50}}",
      "selfplay");
  const auto run = make_run(config);
  CHECK(play_out(config, *run).size() == 5);
  CHECK(results_json(*run)["out_of_openings"] == true);

  CHECK_THAT(refusal([] {
               return config_from(
                   "{game: chess960, start_from: {random_plies: 0}, selfplay: {games: 961}}",
                   "selfplay");
             }),
             says("start_from has 960; add random_plies"));
}

TEST_CASE("Self-play stops at the first game that brings enough positions, and counts them all") {
  const Config config = config_from(
      "{game: loa, limit: {nodes: 20}, start_from: {random_plies: 2}, selfplay: {positions: 2000}}",
      "selfplay");
  const auto run = make_run(config);
  const std::vector<PlayedGame> games = play_out(config, *run);
  std::multiset<std::string> positions;
  std::multiset<std::int64_t> lengths;
  for (const PlayedGame& game : games) {
    lengths.insert(game.plies());
    replay_chosen_turns(*loa_game(), game, [&](const Board& board, int, std::size_t) {
      positions.insert(board.position_text());
    });
  }
  CHECK(positions.size() >= 2000);
  CHECK(positions.size() - games.back().scores.size() < 2000);

  const Json results = results_json(*run);
  const auto distinct = static_cast<double>(std::set(positions.begin(), positions.end()).size());
  CHECK(results["positions"] == positions.size());
  CHECK_THAT(results["repeated_positions"].get<double>(),
             WithinAbs(1 - (distinct / static_cast<double>(positions.size())), 1e-9));
  CHECK(results["second_wins"] ==
        std::ranges::count(games, Result::kSecondWins, &PlayedGame::result));
  CHECK(results["game_plies"]["min"] == *lengths.begin());
  CHECK(results["game_plies"]["median"] == *std::next(lengths.begin(), std::ssize(lengths) / 2));
  CHECK(results["game_plies"]["max"] == *lengths.rbegin());
  CHECK(results["out_of_openings"] == false);
}

TEST_CASE("The share of repeats is estimated well from a small part of the hashes") {
  RepeatShare repeats(2000);
  for (std::uint64_t i = 0; i < 200'000; ++i) repeats.add(scramble(1 + (i % 160'000)));
  CHECK_THAT(repeats.share(), WithinAbs(0.2, 0.03));
}

TEST_CASE(
    "With start_from.scores, every kind of run begins where the first player sees that lead") {
  const auto [game, section] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"loa", "selfplay: {games: 40}"},
      {"pillar-dice", "selfplay: {games: 6}"},
      {"loa", "players: [{name: a}, {name: b}], match: {games: 40}"},
      {"loa", "tune: {games: 60, check_games: 10, progress_checks: 1, progress_games: 4}"},
  }));
  const std::string yaml = fmt::format(
      "{{game: {}, limit: {{nodes: 30}}, start_from: {{scores: [100, 250]}}, {}}}", game, section);
  Rig rig;
  const std::int64_t run = rig.submit(yaml);
  for (int batch = 0; batch < 12; ++batch) rig.play_one(worker_named(1 + (batch % 2)), 2);
  rig.restart();
  rig.finish(worker_named(1));
  REQUIRE(rig.status(run)["finished"] == true);
  CHECK(outcome_of(rig.status(run)) == calm_outcome(yaml));

  std::map<std::string, int> openings;
  for (const PlayedGame& played : games_of_run(rig, run)) {
    const auto rules = make_game(*config_from(yaml, "").game);
    bool is_first = true;
    replay_chosen_turns(*rules, played, [&](const Board& board, int, std::size_t) {
      if (!std::exchange(is_first, false)) return;
      ++openings[board.position_text()];
      const std::atomic<bool> never = false;
      const auto engine = rules->engine(rules->info().tuned_engine(), {.nodes = 30}, steady_now);
      const int lead = std::abs(engine->choose(board, {}, never).score);
      CHECK((lead >= 100 && lead <= 250));
    });
  }
  if (section.starts_with("tune")) return;
  for (const auto& [position, games] : openings)
    CHECK(games == (section.starts_with("self") ? 1 : 2));
}

TEST_CASE_METHOD(Rig,
                 "A longer self-play run goes on from the shorter, as if begun at that length") {
  const auto yaml = [](int positions) {
    return fmt::format(
        "{{game: loa, limit: {{nodes: 20}}, start_from: {{scores: [0, 60]}}, "
        "selfplay: {{positions: {}}}}}",
        positions);
  };
  const std::int64_t run = submit(yaml(300));
  finish(worker_named(1));
  REQUIRE(submit(yaml(4000)) == run);
  finish(worker_named(1));
  CHECK(outcome_of(status(run)) == calm_outcome(yaml(4000)));
}

TEST_CASE_METHOD(Rig,
                 "A window that no opening meets fails the run, and a narrow one reuses a book") {
  const std::string players =
      "limit: {nodes: 5}, players: [{name: a}, {name: b}], match: {games: 12}";
  const std::int64_t hopeless =
      submit("{game: loa, start_from: {scores: [20000, 20001]}, " + players + "}");
  finish(worker_named(1));
  CHECK_THAT(status(hopeless)["failure"]["message"].get<std::string>(),
             says("widen start_from.scores"));

  const std::int64_t run =
      submit("{game: chess, rules: {max_plies: 4}, start_from: {book: b.epd, scores: [0, 400]}, " +
                 players + "}",
             {{"b.epd", "startpos\n4k3/8/8/8/8/8/8/QQ2K3 w - -\nstartpos moves e2e4\n"}});
  v1::Worker worker = worker_named(2);
  (*worker.mutable_engine_signatures())["chess"] = engine_signature(find_game("chess"));
  finish(worker);
  const std::vector<PlayedGame> games = games_of_run(*this, run);
  CHECK(std::ranges::count(games, "", &PlayedGame::position) == 12);
  CHECK(std::ranges::count(games, 1, &PlayedGame::opening_plies) == 6);
}

TEST_CASE_METHOD(Rig, "Where scores leave few lines of a book, no run rests on their repeats") {
  std::string book;
  for (std::uint64_t seed = 0; seed < 400; ++seed)
    book += open_game(*loa_game(), {.random_plies = 4, .seed = seed}).moves + " *\n";
  const auto play = [&](const std::string& start, const std::string& keys) {
    const std::int64_t run = submit(fmt::format("{{game: loa, limit: {{nodes: 10}}, start_from: "
                                                "{{book: b.pgn, scores: [0, 9], {}}}, {}}}",
                                                start, keys),
                                    {{"b.pgn", book}});
    finish(worker_named(1));
    return run;
  };
  const Json test =
      status(play("", "players: [{name: a}, {name: b}], match: {sprt: {elo0: 0, elo1: 1}}"));
  const int kept = test["matches"][0]["distinct_openings"];
  CHECK(test["games"] == 2 * (kept + 100));

  const std::string tune = "tune: {games: 200, check_games: 40, progress_checks: 0}";
  const std::vector<PlayedGame> games = games_of_run(*this, play("", tune));
  REQUIRE(games.size() == 240);
  std::map<std::uint64_t, int> uses;
  for (const PlayedGame& game : games) ++uses[opening_fingerprint(game)];
  for (const PlayedGame& game : std::span(games).last(40))
    CHECK(uses[opening_fingerprint(game)] == 2);
  CHECK_THAT(status(play("random_plies: 0", tune))["failure"]["message"].get<std::string>(),
             says(fmt::format("gives only {} openings", kept)));
}

TEST_CASE("Keys for openings and tablebases that cannot work are refused") {
  const auto [keys, cause] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"game: loa, selfplay: {}", "needs games, positions or both"},
      {"game: loa, players: [{name: a}, {name: b}], selfplay: {games: 1}", "one player, not 2"},
      {"game: loa, start_from: {scores: 300}, selfplay: {games: 1}", "[LOW, HIGH]"},
      {"game: loa, start_from: {scores: [-9, 9]}, selfplay: {games: 1}", "begin at 0"},
      {"game: loa, start_from: {scores: [9, 1]}, selfplay: {games: 1}", "comes first"},
      {"game: loa, start_from: {genfens: true}, selfplay: {games: 1}", "has no genfens"},
      {"game: loa, start_from: {genfens: true, random_plies: 2}, selfplay: {games: 1}",
       "leave out random_plies"},
      {"game: loa, start_from: {scores: [0, 9]}, openings: {games: 999}", "measures every line"},
      {"game: loa, start_from: {genfens: book /etc/a}, selfplay: {games: 1}",
       "the words for genfens"},
      {"game: loa, adjudicate: {tablebases: 3}, selfplay: {games: 1}", "for chess"},
      {"game: chess, adjudicate: {tablebases: 8}, selfplay: {games: 1}", "3 to 7"},
      {"game: chess, rules: {quiet_moves: 75}, adjudicate: {tablebases: 3}, selfplay: {games: 1}",
       "fifty-move"},
  }));
  const std::string yaml = "{" + keys + "}";
  CHECK_THAT(refusal([&] { return config_from(yaml, ""); }), says(cause));
}

TEST_CASE("The coordinator accepts a tablebase's result only where the tables would be probed") {
  const auto flaw = [](int men, const std::string& moves) {
    Config config = config_from("{game: chess, selfplay: {games: 1}}", "selfplay");
    config.tablebases = men;
    const Opening opening{.position = "4k3/8/8/8/8/8/r7/R3K3 w - - 5 9"};
    const PlayedGame played{.moves = moves,
                            .scores = std::vector<int>(count_turns(moves).value_or(0)),
                            .result = Result::kFirstWins,
                            .ending = "tablebase"};
    return flaw_in(played, opening, config, *make_game(*config.game), true);
  };
  CHECK_FALSE(flaw(3, "a1a2"));
  CHECK(flaw(0, "a1a2"));
  CHECK(flaw(3, "a1b1"));
  CHECK_THAT(flaw(3, "a1a2 e8e7").value_or(""), says("goes on after"));
  CHECK(flaw(4, "a1b1"));
}

}  // namespace
}  // namespace spar
