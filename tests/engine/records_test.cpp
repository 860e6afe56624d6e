#include "engine/games/registry.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

using Games = std::vector<std::string>;

// Each game of a file, as its moves and recorded result.
Games games_in(const std::string& text) {
  const Scratch scratch;
  const GameInfo& info = find_game("loa");
  RecordFile file(scratch.write("games", text));
  Games games;
  while (const auto record = file.next()) {
    const std::string moves = replay(*make_game(info, rules_of(*record, info, {})), *record).moves;
    games.push_back(moves + " " + std::string(result_text(record->result)));
  }
  return games;
}

std::string why(const std::string& text) {
  return refusal([&] { return games_in(text); });
}

TEST_CASE("One game reads the same however it is written") {
  for (const char* text : {
           "1. d1-b3 h4-f2\n2. c1xa3\n",
           "1.d1-b3 h4-f2 2.c1xa3 *",
           "\n\n  1. D1-B3\n\n1... H4-F2\n\n2. C1:A3\n\n",
           "d1b3 h4f2 c1a3",
           "1. d1-b3 {c} 1. ... h4-f2 2. c1xa3",
           "(;GaMe[9];Black[d1-b3];White[h4-f2];Black[c1xa3])\n# the end",
           "1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 W MOVES D1B3 H4F2 C1A3",
           "// by ply\n1. d1-b3 2. h4-f2 3. c1xa3",
           "(;GM[9]FF[4]C[a \\] (b;\n];B[D1-B3];W[h4-f2]\n(;B[c1:a3])(;B[b1-e4];W[a1-a1]))",
           "(\n;GM[9]SU[Standard];B[d1-b3];W[h4-f2];B[c1xa3])",
           "1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 w - - 0 1 moves d1b3 h4f2 c1a3",
           "1. d1–b3\u00a0h4–f2 2. c1×a3",
           "# a note\n{a (long\nnote} 1. d1-b3!? $1 h4-f2 ; 2. e1-e3\n2. c1xa3+",
           "1. d1-b3 (1. b1-b3 {)} (1. c1-c3)\nh2-f2) h4-f2(1... h5-f5) 2. c1xa3",
           "[Event \"a \\\"b\\\" ]\"]\n[Site \"the \"club\"\"]\n\n1. d1-b3 h4-f2 2. Lxa3 *\n",
           R"({"moves": ["d1-b3", "h4-f2", "c1xa3"], "id": {"a": [1]}})",
           R"( { "result": null, "moves": "d1-b3 h4-f2 c1xa3" })",
       }) {
    INFO(text);
    CHECK(games_in(text) == Games{"d1-b3 h4-f2 c1xa3 *"});
  }
}

TEST_CASE("Games are told apart by results, tags, numbers or lines") {
  CHECK(games_in("1. d1-b3 1-0 1. b1-b3 1/2-1/2") == Games{"d1-b3 1-0", "b1-b3 1/2-1/2"});
  CHECK(games_in("[Result \"0-1\"]\n1. d1-b3\n[A \"\"]\nb1-b3\nh2-f2") ==
        Games{"d1-b3 0-1", "b1-b3 h2-f2 *"});
  CHECK(games_in("1. d1-b3\n1. b1-b3 h2-f2\n") == Games{"d1-b3 *", "b1-b3 h2-f2 *"});
  CHECK(games_in("d1-b3 h4-f2\nb1-b3\n") == Games{"d1-b3 h4-f2 *", "b1-b3 *"});
  CHECK(games_in("[Event \"a\"]\n[Result \"0-1\"]\n\n[Event \"b\"]\n1. b1-b3 *") ==
        Games{" 0-1", "b1-b3 *"});
  CHECK(games_in("(;RE[1-0];B[d1-b3])") == Games{"d1-b3 1-0"});
  CHECK(games_in("(;RE[W+R];B[d1-b3]) (;B[b1-b3];W[resign])") == Games{"d1-b3 0-1", "b1-b3 1-0"});
  CHECK(games_in("l6l/8/8/8/8/8/8/L2L4 w - - id \"a\"; bm a1c1;\n# b\nl6l/8/8/8/8/8/8/L2L4 b") ==
        Games{" *", " *"});
}

TEST_CASE("A record can bring its own position and rules") {
  CHECK(games_in("[FEN \"l6l/8/8/8/8/8/8/L2L4 b - - 0 1\"]\n1... a8-c8") == Games{"a8-c8 *"});
  CHECK(
      games_in(R"({"position": "l6l/8/8/8/8/8/8/L2L4 w", "moves": ["a1-c1"], "result": "1-0"})") ==
      Games{"a1-c1 1-0"});
  for (const char* scrambled :
       {"[Variant \"Scrambled Eggs\"] 1. a3-c3", "(;SU[Scrambled-eggs];B[a3-c3])",
        "[RuleOptions \"repetitions=3 setup=scrambled\"] 1. a3-c3"}) {
    CHECK(games_in(scrambled) == Games{"a3-c3 *"});
  }
  const std::string repeating = R"({"moves": "b1-b3 a2-c2 b3-b1 c2-a2 b1-b3")";
  CHECK_THAT(why(repeating + "}"), says("comes after the end of the game (1/2-1/2 by repetition)"));
  CHECK(games_in(repeating + R"(, "rules": {"repetitions": 3}})").size() == 1);
}

TEST_CASE("In a game that spar does not know, a move keeps all its marks") {
  const Scratch scratch;
  RecordFile file(scratch.write("book", "1. 8h2b+ {good} 3,4 2. (1,2) $x; so far\n"),
                  Notation::kAnyWords);
  Games turns;
  for (const Record::Turn& turn : file.next().value_or(Record()).turns) turns.push_back(turn.text);
  CHECK(turns == Games{"8h2b+", "3,4", "(1,2)", "$x"});
}

TEST_CASE("An illegal move is refused with its file, line, game and ply") {
  CHECK_THAT(why("1. d1-b3 1-0\n\n1. d1-b3 h4-f2\n2. b1-b8\n"),
             says("games:4: game 2, ply 3: illegal move 'b1-b8'"));
  CHECK_THAT(why("{\"moves\": []}\n\n{\"moves\": [\"a2-c2\"]}"),
             says("games:3: game 2, ply 1: illegal move 'a2-c2'"));
}

TEST_CASE("A broken record is refused with its line and the cause") {
  CHECK_THAT(why(" \n"), says("holds no game"));
  CHECK_THAT(why("1. d1-b3\n{never closed\n\n"), says("games:2: this comment has no closing"));
  CHECK_THAT(why("1. d1-b3 (1. b1-b3"), says("this variation has no closing"));
  CHECK_THAT(why("1. d1-b3 " + std::string(1001, '(')), says("nest more than 1000 deep"));
  CHECK_THAT(why("1. d1-b3 )"), says("')' is not a move"));
  CHECK_THAT(why("[Event"), says("is not a tag"));
  CHECK_THAT(why("[Result \"1-0\"]\n1. d1-b3 0-1"), says("both 1-0 and 0-1"));
  CHECK_THAT(why(R"({"moves": ["d1-b3")"), says("games:1: invalid JSON"));
  CHECK_THAT(why(R"({"move": []})"), says("expected an object with \"moves\""));
  CHECK_THAT(why(R"({"moves": [1]})"), says("a move must be text"));
  CHECK_THAT(why(R"({"moves": [], "result": "won"})"), says("a result is 1-0"));
  CHECK_THAT(why("[Result \"2-0\"]\n1. d1-b3"), says("games:1: a result is 1-0"));
  CHECK_THAT(why(R"({"moves": ["d1-b3"], "moves": []})"), says("the key 'moves' is repeated"));
  CHECK_THAT(why("1. d1-b3 h4-f2 7. c1xa3"), says("move 7 comes where move 2 should"));
  CHECK_THAT(why(R"([{"moves": []}])"), says("a JSON list is not JSON Lines"));
  CHECK_THAT(why("{" + std::string(RecordFile::kLongestRecord + 2, '\n')),
             says("a game is longer than"));
  CHECK_THAT(why("(;RE[B+R];B[resign])"), says("both 1-0 and 0-1"));
  CHECK_THAT(why("(;RE[lost])"), says("a result is"));
  CHECK_THAT(why("l6l/8/8/8/8/8/8/L2L4 w a1-c1 ; note"), says("unexpected 'a1-c1'"));
  CHECK_THAT(why("(;GM[1];B[aa])"), says("GM[1] is another game"));
  CHECK_THAT(why("(;GM[9];W[a2-c2])"), says("White moves out of turn"));
  CHECK_THAT(why("(;GM[9]AB[a1])"), says("does not read SGF's AB"));
  CHECK_THAT(why("(;GM[9]\n;B[d1-b3]\n;W[d1-b3])"), says("games:3: game 1, ply 2: illegal move"));
  CHECK_THAT(why("(;GM[9];B[d1-b3]"), says("no closing ')'"));
  CHECK_THAT(why("(;GM[9]C;B[d1-b3])"), says("the property 'C' has no [value]"));
  CHECK_THAT(why("(;" + std::string(40, 'C') + "[])"), says("is no property"));
  CHECK_THAT(why("[RuleOptions \"repetitions=2=3\"] 1. d1-b3"), says("is not RULE=VALUE"));
  std::string objects;
  for (int i = 0; i < 1000; ++i) objects += "{},";
  CHECK_THAT(why(R"({"moves": [], "x": [)" + objects + "0]}"), says("more than 1000 objects"));
  CHECK_THAT(why("(;C[open)"), says("no closing ']'"));
  CHECK_THAT(why("(;" + std::string(5000, '(')), says("nest more than 1000 deep"));
  CHECK_THAT(why("l6l/8/8/8/8/8/8/L2L4 w a1-c1"), says("unexpected 'a1-c1' after the position"));
  CHECK_THAT(why(R"({"moves": [], "rules": {"setups": 1}})"), says("did you mean 'setup'"));
  CHECK_THAT(why(R"({"moves": )" + std::string(100'000, '[')), says("nested more than 16 deep"));
}

}  // namespace
}  // namespace spar
