// Engines that behave, over UCI and UGI.

#include <csignal>

#include "engine/games/registry.h"
#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"

namespace spar {
namespace {

using Lines = std::vector<std::string>;

std::string spar_engine(const std::string& game, const std::string& keys,
                        const std::string& flags = "") {
  return fmt::format("{{command: '{}', args: [engine, {}, {}], {}}}", kSpar, game, flags, keys);
}

TEST_CASE_METHOD(
    Arena, "Over either protocol, spar engine plays every game just as the built-in player does") {
  bool uci = false;
  for (const GameInfo& info : all_games()) {
    const std::string game(info.name);
    INFO(game);
    // An Ataxx engine gets no moves, so it cannot know how near a cap is.
    const std::string plies = game == "ataxx" ? "5000" : "40";
    const std::string keys = fmt::format("game: {}\nrules: {{max_plies: {}}}", game, plies);
    uci = !uci;
    CHECK(match(spar_engine(game, uci ? "protocol: uci" : "protocol: ugi",
                            "--rule, max_plies=" + plies),
                keys)
              .json()["digest"] == match("{}", keys).json()["digest"]);
  }
}

TEST_CASE_METHOD(
    Arena, "An engine stays alive between games, and hears its options once, as it spells them") {
  write("o.yaml", "mock move overhead: 30\nMock Style: wild\n");
  REQUIRE(
      match(
          mock("good",
               "options: [o.yaml, {MOCK STYLE: very solid, Mock Note: '$(a b); c', Mock Clear: }]"),
          "match: {games: 12}")
          .status == 0);
  CHECK(heard("started ").size() == 2);
  CHECK(heard("uginewgame").size() == 12);
  CHECK(heard("setoption name ") ==
        Lines{"Threads value 1", "Mock Style value Very Solid", "Mock Note value $(a b); c",
              "Mock Move Overhead value 30", "Mock Fraction value 0.5", "Mock Clear"});
  CHECK(heard("quit").size() == 2);
}

TEST_CASE_METHOD(
    Arena, "An engine is sent the start position, with its en passant square, and all moves") {
  const std::string fen = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3";
  write("book.epd", "\xef\xbb\xbf" + fen + " moves exd6 cxd6\r\n");
  REQUIRE(match(mock("good", "", "chess"),
                "game: chess\nrules: {max_plies: 6}\nstart_from: {book: book.epd}")
              .status == 0);
  const Json moves = games().at(0)["moves"];
  CHECK(heard("position ").at(0) == "fen " + fen + " moves e5d6 c7d6");
  CHECK(heard("position ").at(1) == fmt::format("fen {} moves e5d6 c7d6 {} {}", fen,
                                                moves[2].get<std::string>(),
                                                moves[3].get<std::string>()));
  CHECK_THAT(spar("export 1 --format pgn").out, says("3. exd6 cxd6 {book} 4. "));
}

TEST_CASE_METHOD(Arena, "An engine is sent both clocks and its moves to go") {
  REQUIRE(
      match(mock("good", "limit: {nodes: 60, clock: 2/1:40+0.5}"), "limit: {nodes: 60, clock: 300}")
          .status == 0);
  const Lines searches = heard("go ");
  CHECK(searches.at(0) == "p1time 100500 p2time 300000 p1inc 500 p2inc 0 movestogo 2 nodes 60");
  CHECK_THAT(searches.at(1), EndsWith("movestogo 1 nodes 60"));
  CHECK_THAT(searches.at(2), EndsWith("movestogo 2 nodes 60"));
  CHECK(std::stoi(searches.at(2).substr(7)) > 150'000);
  CHECK_THAT(spar("export 1 --format pgn").out, says("[WhiteTimeControl \"2/100+0.5\"]"));
}

TEST_CASE_METHOD(Arena, "Games are adjudicated by reported scores, and never without them") {
  const std::string keys = "adjudicate: {draw: {score: 30000, moves: 2, after_plies: 0}}";
  CHECK(match(mock("good"), keys).json()["matches"][0]["endings"] == Json{{"agreed_draw", 2}});
  CHECK_FALSE(
      match(mock("scoreless"), keys).json()["matches"][0]["endings"].contains("agreed_draw"));
  CHECK(games().at(0)["scores"][0].is_null());
}

TEST_CASE_METHOD(Arena, "The engines' queries referee an external game as spar's rules would") {
  write("book.txt", "startpos moves d1b3 h4f2\nfen 1LLLLLL1/l6l/l6l/l6l/l6l/lL5l/l6l/2LLLLL1 b\n");
  const std::string keys =
      fmt::format("players: [{}, {}]\nstart_from: {{book: book.txt}}\nmatch: {{games: 4}}\n",
                  mock("good"), spar_engine("loa", "limit: {nodes: 200}"));
  REQUIRE(match("", keys).status == 0);
  const std::vector<Json> by_rules = games();
  CHECK(match("", keys + "game: external").json()["matches"][0]["endings"] == Json{{"rules", 4}});
  write("g.pgn", spar("export latest --format pgn").out);
  const std::vector<Json> replayed = json_lines(spar("replay loa g.pgn --strict --json").out);
  REQUIRE(replayed.size() == 4);
  for (std::size_t i = 0; i < replayed.size(); ++i) {
    CHECK(replayed[i]["moves"] == by_rules[i]["moves"]);
    CHECK(games().at(i)["result"] == by_rules[i]["result"]);
  }
  CHECK(spar("export latest --format positions").status == 2);
}

TEST_CASE_METHOD(Arena, "Engines that disagree about an external game stop the run") {
  const Outcome outcome = match("", fmt::format("game: external\nplayers: [{}, {}]", mock("liar"),
                                                spar_engine("loa", "name: other")));
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err,
             says("mock says that the first player is to move, and other that the second"));
  CHECK_THAT(outcome.err, says("position startpos moves "));
  CHECK(games().empty());
}

TEST_CASE_METHOD(Arena,
                 "An engine that cannot follow the other's move stops the run, and does not lose") {
  const Outcome outcome = match("", fmt::format("game: external\nplayers: [{}, {}]", mock("cheat"),
                                                spar_engine("loa", "name: other")));
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says("do not agree on a position") && says("moves a1a1"));
  CHECK(games().empty());
}

TEST_CASE_METHOD(Arena,
                 "A worker that waits through a rebuild plays the new program in the new run") {
  const auto build = [&](const std::string& habit) {
    write_script("engine", fmt::format("exec '{}' loa {} heard.log", kMockEngine, habit));
  };
  build("good");
  write("engines.yaml", "mine: {command: ./engine}");
  arrange("{engine: mine}", "match: {games: 1000000}");
  Process first(*this, words("match m.yaml --cores 0 --engines engines.yaml"));
  const Process worker(
      *this, words("worker --cores 1 --engines engines.yaml --connect " + first.address()));
  await("a game", [&] { return !heard("go ").empty(); });
  first.signal(SIGINT);
  first.wait();

  build("illegal");
  const Json second =
      spar("match m.yaml --cores 0 --engines engines.yaml --json --set match.games=2 --listen " +
           first.address())
          .json();
  CHECK(second["run"] == 2);
  CHECK(second["faults"] == 2);
}

TEST_CASE_METHOD(Arena,
                 "A worker tells like programs apart by name, and needs the run's own network") {
  for (const std::string folder : {"new", "old"}) {
    std::filesystem::create_directory(path(folder));
    write_script(folder + "/run",
                 fmt::format(R"sh(exec '{}' loa $(cat "$(dirname "$0")/habit"))sh", kMockEngine));
    write(folder + "/habit", folder == "new" ? "good" : "illegal");
    write(folder + "/net.nnue", "other");
  }
  write("net.nnue", "right");
  write("unnamed.yaml", "a: {command: new/run}\nb: {command: old/run}");
  write("astray.yaml", "new: {command: new/run, dir: new}\nold: {command: old/run}");
  write("named.yaml", "new: {command: new/run}\nold: {command: old/run}");
  Process coordinator(
      *this, {"match", "new/run", "old/run", "--game", "loa", "--nodes", "50", "--games", "2",
              "--cores", "0", "--option", "Mock Note=net.nnue", "--json"});
  const std::string worker = "worker --cores 1 --connect " + coordinator.address() + " --engines ";
  CHECK_THAT(spar(worker + "unnamed.yaml").err, says("under that name"));
  CHECK_THAT(spar(worker + "astray.yaml").err, says("is not the file that the run began with"));
  CHECK(spar(worker + "named.yaml").status == 0);
  CHECK(coordinator.wait().json()["faults_by_player"] == Json{{"old", {{"illegal_move", 2}}}});
}

TEST_CASE_METHOD(Arena, "A rebuilt program, script or network makes a new run") {
  const std::string start = fmt::format("exec '{}' loa good", kMockEngine);
  write_script("engine", start);
  write("helper.py", "1");
  write("net.nnue", "1");
  const auto run = [&] {
    return match("{command: ./engine, args: [helper.py, out.log], options: {Mock Note: net.nnue}}")
        .json()["run"];
  };
  CHECK(run() == 1);
  write("out.log", "a log is no part of an engine");
  CHECK(run() == 1);
  write_script("engine", start + " # rebuilt");
  CHECK(run() == 2);
  write("helper.py", "2");
  CHECK(run() == 3);
  write("net.nnue", "2");
  CHECK(run() == 4);
}

TEST_CASE_METHOD(Arena,
                 "A worker plays a config's command only if its own list has the same program") {
  arrange(fmt::format("{{command: '{}', args: [loa, good]}}", kMockEngine));
  write("other.yaml", fmt::format("mine: {{command: '{}', args: [loa, crlf]}}", kMockEngine));
  write("same.yaml", fmt::format("mine: {{command: '{}', args: loa good}}", kMockEngine));
  Process coordinator(*this, words("match m.yaml --cores 0 --json"));
  const std::string worker = "worker --cores 1 --connect " + coordinator.address();
  for (const std::string list : {"", " --engines other.yaml"}) {
    const Outcome refused = spar(worker + list);
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, says("lists no program with the contents"));
  }
  CHECK(spar(worker + " --engines same.yaml").status == 0);
  const Json summary = coordinator.wait().json();
  CHECK(summary["games"] == 2);
  CHECK(summary["problems"].size() == 2);
}

TEST_CASE_METHOD(Arena, "A game takes as many cores as its engine has threads") {
  arrange(mock("good", "options: {Threads: 2}"), "match: {games: 40}");
  REQUIRE(spar("match m.yaml --cores 3").status == 0);
  CHECK(heard("setoption name Threads").size() == 1);
}

TEST_CASE_METHOD(Arena, "An engine does not learn the token") {
  write_script("engine", fmt::format("env >env.log\nexec '{}' loa good", kMockEngine));
  arrange("{command: ./engine}");
  REQUIRE(Process(*this, words("match m.yaml"), {"SPAR_TOKEN=sesame-sesame", "OTHER=kept"})
              .wait()
              .status == 0);
  CHECK_THAT(contents_of(path("env.log")), says("OTHER=kept") && !says("sesame"));
}

TEST_CASE_METHOD(Arena, "An external engine explores openings as the built-in one does") {
  const auto digest = [&](const std::string& player) {
    write("o.yaml", "game: loa\nlimit: {nodes: 30}\nopenings: {games: 12, plies: 1}\nplayers: [" +
                        player + "]");
    return spar("openings o.yaml --json").json()["digest"];
  };
  CHECK(digest(mock("good")) == digest("{}"));
}

TEST_CASE_METHOD(Arena, "The quick form is the run of the config that it stands for") {
  write_script("a", fmt::format("exec '{}' loa good", kMockEngine));
  write_script("b", fmt::format("exec '{}' loa crlf", kMockEngine));
  write("book.txt", "1. d1-b3 *\n1. c1-c3 *\n");
  const Json quick = spar(
                         "match ./a ./b --game loa --nodes 50 --book book.txt --sprt -5,0 --games "
                         "4 --option Threads=1 --json")
                         .json();
  CHECK(quick["matches"][0]["sprt"]["elo0"] == -5);
  const Json full = match("", R"(limit: {nodes: 50}
start_from: {book: book.txt}
players: [{name: a, command: ./a, options: {threads: 1}}, {name: b, command: ./b, options: {Threads: 1}}]
match: {games: 4, sprt: {elo0: -5, elo1: 0}})")
                        .json();
  CHECK(full["run"] == quick["run"]);
  CHECK_THAT(spar("match ./a ./b --games 2").err, says("give a limit"));
  CHECK_THAT(spar("match ./a ./b --nodes 5").err, says("say when to stop"));
  CHECK_THAT(spar("match m.yaml --nodes 5").err, says("--set"));
}

}  // namespace
}  // namespace spar
