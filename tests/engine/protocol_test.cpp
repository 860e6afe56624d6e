#include <mutex>

#include "engine/games/registry.h"
#include "engine/protocol/engine_server.h"
#include "engine/protocol/info.h"
#include "engine/protocol/position_line.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"

namespace spar {
namespace {

using std::chrono::milliseconds;
using Lines = std::vector<std::string>;

Info info_after(std::initializer_list<std::string_view> lines) {
  Info info;
  for (const std::string_view line : lines) info.read(line);
  return info;
}

TEST_CASE("The score of a search is its last exact one for the best line") {
  const Info info = info_after({"depth 7 seldepth 9 multipv 1 score cp -31 nodes 5 pv e2e4",
                                "depth 7 multipv 2 score cp -90", "depth 8 score cp 50 upperbound",
                                "depth 9 currmove e2e4", "string score cp 1"});
  CHECK(info.score == -31);
  CHECK(info.depth == 7);
  CHECK(info_after({"depth 3"}).score == kNoScore);
  CHECK(info_after({"score mate 2"}).score == kWin - 3);
  CHECK(info_after({"score mate -2"}).score == 4 - kWin);
  CHECK(info_after({"score cp 99999999999"}).score == kMaxEvaluation);
}

TEST_CASE("A score may have decimals or follow the moves, and one that is no number leaves none") {
  CHECK(info_after({"score cp 0", "score cp +612.5"}).score == 613);
  CHECK(info_after({"score cp 0", "depth 9/14 score cp -1e2"}).score == -100);
  CHECK(info_after({"score cp 0", "score cp nan"}).score == kNoScore);
  CHECK(info_after({"pv e2e4 e7e5 score cp 41 depth 6"}).score == 41);
  CHECK(info_after({"pv e2e4 e7e5 score cp 41 depth 6"}).depth == 6);
  CHECK(info_after({"score cp 41", "score cp 9 pv h2h4 multipv 2", "score cp 9 pv a2a4 lowerbound"})
            .score == 41);
  CHECK(info_after({"score mate 1 pv d8h4 mate"}).score == kWin - 1);
}

TEST_CASE("Go is written in each protocol's words, and no clock is 0") {
  const Go go{.left = {std::chrono::microseconds(400), milliseconds(2000)},
              .increments = {milliseconds(10), milliseconds(20)},
              .moves_to_go = 5,
              .roll = "N"};
  std::string uci;
  std::string ugi;
  append_go(go, Protocol::kUci, uci);
  append_go(go, Protocol::kUgi, ugi);
  CHECK(uci == "go wtime 1 btime 2000 winc 10 binc 20 movestogo 5 roll N");
  CHECK(ugi == "go p1time 1 p2time 2000 p1inc 10 p2inc 20 movestogo 5 roll N");
  CHECK(read_go(uci).limit(kSecond) ==
        Limit{.clock = milliseconds(2000), .increment = milliseconds(20)});
  CHECK(read_go(ugi).limit(kSecond) == read_go(uci).limit(kSecond));
}

TEST_CASE("A limit under a millisecond is still a limit, and UGI's clock has all its fields") {
  const auto text = [](const Go& go, Protocol protocol) {
    std::string line;
    append_go(go, protocol, line);
    return line;
  };
  CHECK(text({.movetime = std::chrono::microseconds(900)}, Protocol::kUgi) == "go movetime 1");
  const Go sudden_death{.left = {milliseconds(5), milliseconds(6)}};
  CHECK(text(sudden_death, Protocol::kUci) == "go wtime 5 btime 6");
  CHECK(text(sudden_death, Protocol::kUgi) == "go p1time 5 p2time 6 p1inc 0 p2inc 0");
}

TEST_CASE("An option takes only what it declares, and never a second line") {
  DeclaredOptions options;
  for (const char* line : {"name Move Overhead type spin default 10 min 0 max 50",
                           "name Style type combo default A b var A b var C",
                           "name Ponder type check default false", "name File type string default"})
    options.add(EngineOption::read(line).value_or(EngineOption()));
  const auto command = [&](const char* name, const char* value) {
    return options.at(name).command(value);
  };
  CHECK(command("file", "") == "setoption name File value ");
  CHECK(command("file", "<empty>") == "setoption name File value ");
  CHECK(command("move  OVERHEAD", "50") == "setoption name Move Overhead value 50");
  CHECK(command("style", "a B") == "setoption name Style value A b");
  CHECK(command("Ponder", "True") == "setoption name Ponder value true");
  CHECK_THAT(refusal([&] { return command("Move Overhead", "51"); }), says("50"));
  CHECK_THAT(refusal([&] { return command("Ponder", "maybe"); }), says("true, false"));
  CHECK_THAT(refusal([&] { return command("Pondre", "true"); }), says("did you mean 'Ponder'"));
  CHECK_THAT(refusal([&] { return command("File", "a\nquit"); }), says("one line"));
  CHECK_THAT(refusal([&] { return command("File", "a\rquit"); }), says("one line"));
}

TEST_CASE("On the wire, moves are bare coordinates, and turns carry their face") {
  CHECK(PositionLine(*make_game(find_game("loa")), "", "c1xa3 h4-f2").text() ==
        "position startpos moves c1a3 h4f2");
  CHECK(PositionLine(*make_game(find_game("chess")), "4k3/P7/8/8/8/8/8/4K3 w", "a8=Q+").text() ==
        "position fen 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 moves a7a8q");
  CHECK(PositionLine(*make_game(find_game("pillar-dice")), "", "N/b1-c3").text() ==
        "position startpos moves N/b1-c3");
}

struct Talk {
  explicit Talk(const char* name) : game(make_game(find_game(name))) {}

  // What the engine has said, once a line begins with `last`.
  Lines after(std::initializer_list<std::string_view> commands, const std::string& last) {
    for (const std::string_view command : commands) engine_server.handle(command);
    await(last, [&] {
      const std::scoped_lock lock(mutex);
      return std::ranges::any_of(said,
                                 [&](const std::string& line) { return line.starts_with(last); });
    });
    const std::scoped_lock lock(mutex);
    return std::exchange(said, {});
  }

  std::unique_ptr<Game> game;
  std::mutex mutex;
  Lines said;
  EngineServer engine_server{*game, game->info().plain_engine(), [this](std::string_view line) {
                               const std::scoped_lock lock(mutex);
                               said.emplace_back(line);
                             }};
};

TEST_CASE("The built-in engine offers its weights as options, and plays by them") {
  Talk talk("chess");
  const Lines greeting = talk.after({"uci"}, "uciok");
  CHECK(std::ranges::count(greeting,
                           "option name queen type spin default 900 min -30000 max 30000") == 1);
  const char* choice = "position fen 7k/8/2r1q3/8/3N4/8/P7/K7 w";
  CHECK(talk.after({choice, "go depth 1"}, "bestmove").back() == "bestmove d4e6");
  CHECK(talk.after({"setoption name QUEEN value 100", choice, "go depth 1"}, "bestmove").back() ==
        "bestmove d4c6");
}

TEST_CASE("The built-in engine chooses among searchmoves, and forgets that in its next search") {
  Talk talk("chess");
  const auto best = [&](const char* go) { return talk.after({go}, "bestmove").back(); };
  talk.engine_server.handle("position fen 7k/8/2r1q3/8/3N4/8/P7/K7 w");
  CHECK(best("go depth 3 searchmoves a2a3") == "bestmove a2a3");
  CHECK(best("go searchmoves a2a3 d4c6 depth 3") == "bestmove d4c6");
  CHECK(best("go depth 3") == "bestmove d4e6");
  const Lines partly = talk.after({"go depth 1 searchmoves a2a5 a2a4"}, "bestmove");
  CHECK_THAT(partly.front(), says("illegal move"));
  CHECK(partly.back() == "bestmove a2a4");

  Talk dice("shatranj-dice");
  for (const std::string move : {"b1-c3", "g1-h3"}) {
    CHECK(dice.after({"go depth 2 searchmoves " + move + " roll N"}, "bestmove").back() ==
          "bestmove " + move);
  }
}

TEST_CASE("The built-in engine is ready during a search, and answers an endless one at stop") {
  Talk talk("chess");
  const Lines thinking =
      talk.after({"position fen 6k1/5ppp/8/8/8/8/8/R3K3 w", "go infinite"}, "info");
  CHECK_THAT(thinking.front(), StartsWith("info depth 1 score mate 1 "));
  for (const std::string& line : talk.after({"isready"}, "readyok"))
    CHECK_FALSE(line.starts_with("bestmove"));
  CHECK(talk.after({"stop"}, "bestmove").back() == "bestmove a1a8");
}

TEST_CASE("The built-in engine answers queries, and plays on past a draw if it is told to") {
  Talk talk("chess");
  CHECK(talk.after({"position startpos moves f2f3 e7e5 g2g4 d8h4", "query p1turn", "query gameover",
                    "query result"},
                   "response p") == Lines{"response true", "response true", "response p2win"});
  CHECK(talk.after({"go depth 1"}, "bestmove").back() == "bestmove (none)");
  CHECK(
      talk.after({"position fen 7k/8/8/8/8/8/8/K7 w - - 0 1 moves a1a2", "go depth 1"}, "bestmove")
          .back()
          .starts_with("bestmove h8"));
}

TEST_CASE("The built-in engine needs its roll, and searches no position but the one it was given") {
  Talk talk("shatranj-dice");
  CHECK_THAT(talk.after({"go depth 1"}, "bestmove").front(), says("go roll FACE"));
  CHECK(talk.after({"go depth 1 roll R"}, "bestmove").back() == "bestmove pass");
  const Lines refused =
      talk.after({"position startpos moves R/a1-a5", "go depth 1 roll P"}, "bestmove");
  CHECK_THAT(refused.front(), StartsWith("info string error: ply 1: illegal move"));
  CHECK(refused.back() == "bestmove (none)");
}

TEST_CASE("Stop reaches a search past the commands that wait for it") {
  Talk talk("chess");
  const Lines said =
      talk.after({"go depth 60", "ucinewgame", "query p1turn", "stop", "isready"}, "readyok");
  REQUIRE(said.size() > 3);
  CHECK_THAT(said[said.size() - 3], StartsWith("bestmove "));
  CHECK(said[said.size() - 2] == "response true");
}

}  // namespace
}  // namespace spar
