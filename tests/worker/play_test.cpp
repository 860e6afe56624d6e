#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/search/score.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/ticking_clock.h"
#include "worker/tasks/adjudicator.h"
#include "worker/tasks/play_batch.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

const std::atomic<bool> kNoStop = false;

// Two equal players at 50 nodes. Fixture n has the seed n.
v1::Batch batch_of(int games) {
  v1::Batch batch;
  batch.set_game("loa");
  const Weights weights = find_game("loa").tuned_engine().weights;
  for (int i = 0; i < 2; ++i) {
    v1::Player& player = *batch.add_players();
    player.mutable_built_in()->mutable_weights()->Assign(weights.begin(), weights.end());
    player.mutable_limit()->set_nodes(50);
  }
  for (int number = 0; number < games; ++number) {
    v1::Fixture& fixture = *batch.add_fixtures();
    fixture.set_second(1);
    fixture.set_random_plies(8);
    fixture.set_seed(number);
  }
  return batch;
}

v1::PlayedGame first_game(const v1::Batch& batch) {
  return play_built_in(batch, ticking_now, kNoStop, ticking_now).games().at(0);
}

TEST_CASE("A played game replays to its result, with a score for each chosen move") {
  const v1::PlayedGame played = first_game(batch_of(1));
  const Ending ending = loa_board("", played.moves())->ending();
  CHECK(played.result() == 1 + half_points(ending.result, kFirst));
  CHECK(played.ending() == ending.cause);
  CHECK(played.opening_plies() == 8);
  CHECK(played.scores_size() == std::ssize(split_words(played.moves())) - 8);
}

TEST_CASE("A game does not depend on the games before it in its batch") {
  v1::Batch batch = batch_of(6);
  const v1::ReportRequest together = play_built_in(batch, steady_now, kNoStop);
  batch.mutable_fixtures()->DeleteSubrange(0, 5);
  CHECK(first_game(batch).SerializeAsString() == together.games().at(5).SerializeAsString());
}

TEST_CASE("A batch's rules apply to its games") {
  v1::Batch batch = batch_of(1);
  (*batch.mutable_rules())["max_plies"] = "10";
  CHECK(first_game(batch).ending() == "max_plies");
}

TEST_CASE("A player who oversteps the clock loses, and an increment saves them") {
  v1::Batch batch = batch_of(1);
  v1::Limit& limit = *batch.mutable_players(1)->mutable_limit();
  limit.set_clock_ns(Duration(milliseconds(12)).count());
  const v1::PlayedGame flagged = first_game(batch);
  CHECK(flagged.ending() == "time");
  // As a fault, of which too many stop the run.
  CHECK_THAT(flagged.fault().at(0), says("lost on time"));
  CHECK(flagged.result() == v1::RESULT_FIRST_WINS);
  CHECK(loa_board("", flagged.moves())->mover() == kSecond);

  limit.set_increment_ns(Duration(milliseconds(12)).count());
  CHECK(first_game(batch).ending() != "time");
}

TEST_CASE("Built-in players are charged processor time, and not what they wait for a core") {
  v1::Batch batch = batch_of(1);
  batch.mutable_players(1)->mutable_limit()->set_clock_ns(Duration(milliseconds(12)).count());
  const Now idle = [] { return Instant(); };
  CHECK(play_built_in(batch, ticking_now, kNoStop, idle).games().at(0).ending() != "time");
}

TEST_CASE("A stopped game is not reported") {
  const std::atomic<bool> stopped = true;
  CHECK(play_built_in(batch_of(2), steady_now, stopped).games().empty());
}

TEST_CASE("A slow batch is reported early, after a whole pair") {
  const Now hurried = [] { return Instant(100 * ticking_now().time_since_epoch()); };
  const int games = play_built_in(batch_of(200), hurried, kNoStop).games_size();
  CHECK(games > 0);
  CHECK(games < 200);
  CHECK(games % 2 == 0);
}

TEST_CASE("A malformed batch is an error, not a crash or an endless game") {
  v1::Batch batch = batch_of(1);
  SECTION("player") { batch.mutable_fixtures(0)->set_first(2); }
  SECTION("weights") { batch.mutable_players(0)->mutable_built_in()->add_weights(1); }
  SECTION("weight") { batch.mutable_players(0)->mutable_built_in()->set_weights(0, 1 << 30); }
  SECTION("limit") { batch.mutable_players(0)->clear_limit(); }
  SECTION("moves") { batch.mutable_fixtures(0)->set_moves("a1-a2"); }
  SECTION("game") { batch.set_game("go"); }
  CHECK_THROWS_AS(first_game(batch), std::runtime_error);
}

v1::Adjudication rule(int score, int moves, int after_plies = 0) {
  v1::Adjudication made;
  made.set_score(score);
  made.set_moves(moves);
  made.set_after_plies(after_plies);
  return made;
}

// The verdict after these scores, the first player's first.
Ending verdict_on(Adjudicator adjudicator, const std::vector<int>& scores) {
  for (std::size_t ply = 0; ply < scores.size(); ++ply) {
    adjudicator.add_score(ply % 2 == 0 ? kFirst : kSecond, scores[ply]);
  }
  return adjudicator.verdict(static_cast<int>(scores.size()));
}

TEST_CASE("A game is resigned only when both players have agreed for long enough") {
  const Adjudicator resigning(rule(500, 2), {});
  CHECK(verdict_on(resigning, {500, -500, 600, -600}).result == Result::kFirstWins);
  CHECK(verdict_on(resigning, {0, 500, -500, 600, -600}).result == Result::kSecondWins);
  CHECK_FALSE(verdict_on(resigning, {499, -500, 600, -600}).over());
  CHECK_FALSE(verdict_on(resigning, {900, 900, 900, 900}).over());
  CHECK_FALSE(verdict_on(resigning, {900, -900, 900, 0, 900, -900}).over());
  CHECK_FALSE(verdict_on(resigning, {0, 0, 0, 0, 0, 0}).over());
}

TEST_CASE("A draw is agreed when both scores stay level, and not before its ply") {
  const Adjudicator drawing({}, rule(10, 2, 5));
  CHECK(verdict_on(drawing, {99, 10, -10, 0, 3}).result == Result::kDraw);
  CHECK_FALSE(verdict_on(drawing, {0, 0, 0, 0}).over());
  CHECK_FALSE(verdict_on(drawing, {0, 0, 11, 0, 0, 0}).over());
}

TEST_CASE("An adjudicated game is the beginning of the game that would have been played") {
  v1::Batch batch = batch_of(1);
  const std::string whole = first_game(batch).moves();
  *batch.mutable_draw() = rule(32'000, 3);
  const v1::PlayedGame cut = first_game(batch);
  CHECK(cut.ending() == "agreed_draw");
  CHECK(cut.scores_size() == 6);
  CHECK_THAT(whole, StartsWith(cut.moves()));
}

TEST_CASE("A move without a score breaks any agreement") {
  const Adjudicator resigning(rule(500, 2), {});
  CHECK_FALSE(verdict_on(resigning, {kNoScore, -600, kNoScore, -600, kNoScore, -600}).over());
}

TEST_CASE("A worker starts no program that a batch names") {
  v1::Batch batch = batch_of(1);
  v1::External& external = *batch.mutable_players(0)->mutable_external();
  external.set_engine("/bin/true");
  SECTION("by name") {}
  SECTION("by contents") { external.set_digest(digest_of({.file = "/bin/true"})); }
  CHECK_THROWS_WITH(first_game(batch), says("--engines file"));
}

TEST_CASE("A clock gains its increment, and its time again after each period") {
  const Limit limit{.clock = milliseconds(100), .increment = milliseconds(1), .period = 2};
  CHECK(Clock::at_start(limit).left == milliseconds(101));
  const Clock once = Clock::at_start(limit).after(milliseconds(30), limit);
  CHECK(once.left == milliseconds(72));
  CHECK(once.moves_to_go == 1);
  const Clock twice = once.after(milliseconds(80), limit);
  CHECK(twice.left == milliseconds(101));
  CHECK(twice.moves_to_go == 2);
}

}  // namespace
}  // namespace spar
