// The options and info lines of real engines, in the forms that they have.
#include "tests/support/catch.h"
#include "tests/support/scripted_arena.h"

namespace spar {
namespace {

TEST_CASE_METHOD(ScriptedArena, "An engine plays on one thread, whatever its own default") {
  write_engine("one", "echo option name Threads type spin default 4 min 1 max 64");
  REQUIRE(chess_match("").status == 0);
  CHECK(heard("setoption name ") == Words{"Threads value 1", "Threads value 1"});
}

TEST_CASE_METHOD(ScriptedArena, "A check option takes YAML's words for true and false") {
  write_engine("one",
               "for o in Ponder OwnBook UCI_Chess960; do echo option name $o type check; done");
  REQUIRE(chess_match("options: {Ponder: no, OwnBook: On}").status == 0);
  CHECK(heard("setoption name ") == Words{"Ponder value false", "OwnBook value true"});
  CHECK_THAT(chess_match("options: {UCI_Chess960: yes}").err, says("on in chess960"));
}

TEST_CASE_METHOD(ScriptedArena, "An empty text is sent in the form that its option declares") {
  write_engine("one",
               "echo option name Log type string default; "
               "echo 'option name Path type string default <empty>'");
  REQUIRE(chess_match("options: {Log: '', Path: ''}").status == 0);
  CHECK(heard("setoption name ") == Words{"Log value", "Path value <empty>"});
}

TEST_CASE_METHOD(ScriptedArena, "A combo's choice may be a keyword of another type") {
  write_engine("one", "echo option name Backup type combo default mean var mean var max");
  REQUIRE(chess_match("options: {Backup: max}").status == 0);
  CHECK(heard("setoption name ") == Words{"Backup value max"});
}

TEST_CASE_METHOD(ScriptedArena, "A score with decimals counts, and not the one before it") {
  write_engine("one", ":", "echo info depth 1 score cp 0; echo info depth 7 score cp 612.5 pv $m");
  write_engine("two", ":");
  REQUIRE(chess_match("", "adjudicate: {draw: {score: 10, moves: 2, after_plies: 0}}", "./two")
              .status == 0);
  CHECK(games().at(0)["ending"] == "max_plies");
  CHECK(games().at(0)["scores"][0] == 613);
}

TEST_CASE_METHOD(ScriptedArena, "The fields of an info line may follow its moves") {
  write_engine("one", ":",
               "echo info depth 6 score cp 41 pv $m multipv 1; "
               "echo info depth 6 score cp -260 pv h2h4 multipv 2");
  REQUIRE(chess_match("").status == 0);
  CHECK(games().at(0)["scores"][0] == 41);
}

TEST_CASE_METHOD(ScriptedArena, "An engine that floods option lines is refused at once") {
  const std::string padding = GENERATE("x", "$(printf %060000d 0)");
  write_engine("one", "exec yes option name a type string default " + padding);
  const Outcome outcome = chess_match("timeout: 5s");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, says("declared more than 50000 options, or 4 MiB of them"));
}

TEST_CASE_METHOD(ScriptedArena,
                 "An engine that acts on its last option never plays on stale values") {
  write_engine("one",
               "echo option name Hash type spin default 1 min 1 max 9; for o in First Last; do "
               "echo option name $o type spin default 0 min 0 max 1000; done",
               "[ \"$applied\" = \"$first\" ] && echo on fresh >>heard.log || echo on stale "
               ">>heard.log",
               "case $3 in First) first=$5;; Last) applied=$first;; esac");
  const std::string first = "First, 500, 0, 1000\n";
  const std::string last = "Last, 0, 0, 1\n";
  const bool in_order = GENERATE(true, false);
  REQUIRE(chess_tune(in_order ? first + last : last + first, "games: 24, method: spsa",
                     "command: ./one, options: {Hash: 2}")
              .status == 0);
  CHECK(heard("on fresh").size() == 24UL * 8);
  CHECK(heard("on stale").empty());
  CHECK(heard("setoption name Hash").size() == 2);
}

TEST_CASE_METHOD(ScriptedArena, "A spin that a Fishtest line starts at a fraction gets integers") {
  write_engine("one", "echo option name Razor type spin default 200 min 0 max 900");
  write("engines.yaml", "one: {command: ./one}");
  write("t.yaml", kChess + std::string("players: [{engine: one}]\ntune: {games: 4, check_games: 2, "
                                       "method: spsa, parameters: p.csv}"));
  write("p.csv", "Razor,213.62,100,300,10,0.002\n");
  // This coordinator does not have the engine, and so cannot ask it.
  Process coordinator(*this, words("tune t.yaml --cores 0 --output tuned.yaml"));
  CHECK(spar("worker --cores 1 --engines engines.yaml --connect " + coordinator.address()).status ==
        0);
  REQUIRE(coordinator.wait().status == 0);
  const Words values = heard("setoption name Razor value ");
  CHECK(std::ranges::count(values, "214") > 0);
  CHECK(std::ranges::all_of(values, [](const auto& v) { return plain_integer(v).has_value(); }));
  CHECK(chess_match("options: tuned.yaml").status == 0);

  CHECK_THAT(chess_match("options: {Razor: 0.75}").err, says("must be a whole number"));
  CHECK_THAT(chess_tune("Razor,float,213.62,100,300\n", "games: 4").err, says("the type int"));
}

}  // namespace
}  // namespace spar
