// Records, books and configs as people and other programs write them.
#include <nlohmann/json.hpp>

#include "engine/base/program.h"
#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace spar {
namespace {

using std::string_literals::operator""s;

constexpr const char* kSymmetricKnights =
    "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq -";

struct ChessFiles : Shell {
  ChessFiles() {
    write("chess.yaml",
          "game: chess\nrules: {max_plies: 30}\nlimit: {nodes: 20}\n"
          "players: [{}, {weights: plain}]\nmatch: {games: 8}\n");
  }

  static std::string pgn(const std::string& moves, const std::string& tags = "") {
    return "[Event \"Club\"]\n" + tags + "\n" + moves + "\n\n";
  }

  [[nodiscard]] Outcome replayed(const std::string& text) const {
    write("games", text);
    return spar("replay chess games --json --strict");
  }

  [[nodiscard]] Outcome table(const std::string& text, const std::string& flags = "--json") const {
    write("games", text);
    return spar("openings --game chess --records games " + flags);
  }

  [[nodiscard]] Outcome match_from(const std::string& book, const std::string& flags = "") const {
    return spar("match chess.yaml --json --cores 1 --set start_from.book=" + book + " " + flags);
  }

  [[nodiscard]] Json openings_in(const std::string& book, const std::string& flags = "") const {
    return match_from(book, flags).json()["matches"][0]["distinct_openings"];
  }

  void zip(const std::string& arguments) const {
    REQUIRE(Process(*this, words(arguments), {}, find_program("zip", ".")).wait().status == 0);
  }

  // A gzip file that unpacks to `text`, so many times.
  void write_repeated(const std::string& name, const std::string& text, int times) const {
    const std::string packed = gzipped(text);
    std::string bytes;
    for (int i = 0; i < times; ++i) bytes += packed;
    write(name, bytes);
  }
};

TEST_CASE_METHOD(ChessFiles, "A chess game reads the same however it is annotated or numbered") {
  const Json moves = words("e2e4 g8f6 e4e5 d7d5 e5d6 e7d6 g1f3 f8e7 f1c4 e8g8 e1g1");
  for (const char* text : {
           "1 e4 Nf6 2 e5 d5 3 exd6 exd6 4 Nf3 Be7 5 Bc4 O-O 6 O-O",
           "1 e4 {best} 1 ... Nf6\n2\ne5 d5 3 exd6 exd6 4 Nf3 Be7 5 Bc4 0-0 6 0-0 *",
           "1. e4 Nf6 2. e5 d5 3. exd6 e.p. exd6 4. Nf3 Be7 5. Bc4 O-O 6. O-O*",
           "1. e4 Nf6 2. e5 d5 3. exd6ep exd6 4. ♘f3 ♝e7 5. ♗c4 O-O 6. O-O",
           "1. e4 +- Nf6 -+ 2. e5 +/= d5 ∞ 3. exd6± exd6= 4. Nf3!?+/- Be7 =/∞ 5. Bc4 ⩲ O-O 6. O-O",
           "e2e4 g8f6 e4e5 d7d5 e5d6 e7d6 g1f3 f8e7 f1c4 e8h8 e1h1",
           R"([Site "D:\games\"]
              1. e4 Nf6 2. e5 d5 3. exd6 exd6 4. Nf3 Be7 5. Bc4 O-O 6. O-O)",
       }) {
    INFO(text);
    CHECK(replayed(text).json()["moves"] == moves);
  }
}

TEST_CASE_METHOD(ChessFiles, "A result is read however it is spaced") {
  for (const char* text : {"1 e4 e5 1 - 0", "1. e4 e51-0", "1. e4 e5 +- 1:0",
                           R"([Site "D:\"] [Result "1 - 0"] 1. e4 e5)"}) {
    INFO(text);
    const Json game = replayed(text).json();
    CHECK(game["moves"].size() == 2);
    CHECK(game["result"] == "1-0");
  }
  CHECK(replayed("1. e4 e5 0.5-0.5").json()["result"] == "1/2-1/2");
}

TEST_CASE_METHOD(ChessFiles, "People play on through draws that nobody claims") {
  const std::string thrice = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 ";
  const std::string quiet = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 99 80\"]\n80. Ra2 ";
  for (const std::string& moves : {thrice + "5. e4 ", thrice, quiet + "Kd8 ", quiet}) {
    INFO(moves);
    const Json game = replayed(moves + "1-0").json();
    CHECK(game["result"] == "1-0");
    CHECK(game["ending"] == "record");
    const Json start = table(moves + "1-0", "--json --plies 10").json()["start"];
    CHECK(start["first_wins"] == 1);
    CHECK(start["draws"] == 0);
  }
  CHECK(replayed(thrice + "1/2-1/2").json()["ending"] == "repetition");
  CHECK_THAT(replayed("1. f3 e5 2. g4 Qh4# 3. a3").err, says("after the end of the game"));
}

TEST_CASE_METHOD(ChessFiles, "A table leaves out, counts and names a game that it cannot read") {
  const auto [bad, reason] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {pgn("1. c4 Z0 2. g3 1-0"), "game 2, ply 2: the null move 'Z0'"},
      {pgn("1. c4 -- 2. g3 1-0"), "the null move '--'"},
      {pgn("1. c4 c5 2. Ke3 1-0"), "illegal move 'Ke3'"},
      {pgn("1. c4 {a thought\n c5 1-0"), "this comment has no closing"},
      {pgn("1. c4 (1. e4 c5 1-0"), "this variation has no closing"},
      {pgn("1. c4 c5 7. g3 g6 1-0"), "move 7 comes where move 2 should"},
      {pgn("1. c4 [#] c5\n2. g3 1-0"), "is not a tag"},
      {"\n\n" + pgn("1. c4 1-0", "[Variant \"King of the Hill\"]"), "variant 'King of the Hill'"},
      {"\n" + pgn("1. c4 1-0", "[Site \"Oslo]\n[Round \"1\"]"), "is not a tag"},
      {"\n" + pgn("1. c4 0-0", "[Result \"0-0\"]"), "a result is 1-0"},
  }));
  const std::string games = pgn("1. g3 1-0", "[Variant \"Standard\"]") + bad +
                            pgn("1. g3 {fine} d5 0-1", "[Variant \"From Position\"]");
  INFO(games);
  const Json made = table(games).json();
  CHECK(made["games"] == 2);
  CHECK(made["unfinished_games"] == 0);
  REQUIRE(made.value("unreadable_games", 0) == 1);
  CHECK(made["unreadable"][0]["file"] == "games");
  CHECK(made["unreadable"][0]["line"] == 7);
  CHECK_THAT(made["unreadable"][0]["reason"].get<std::string>(), says(reason));
  CHECK_THAT(table(games, "").out,
             says("1 game that cannot be read:\n  games:7: ") && says(reason));

  const Outcome alone = table(bad);
  CHECK(alone.status == 2);
  CHECK_THAT(alone.err, says("games:3: "));
}

TEST_CASE_METHOD(ChessFiles, "An unreadable game costs only itself, in every format") {
  write("a.jsonl", "{\"moves\": [\"d1-b3\"\n{\"moves\": [\"d1-b3\"], \"result\": \"1-0\"}");
  write("b.sgf", "(;GM[9]C[open\n(;GM[9]AB[a1];B[b1-b3])\n(;GM[9]RE[B+];B[d1-b3])");
  write("c.txt", "1. d1-d8 1-0");
  const Json made = spar("openings --game loa --json --records a.jsonl b.sgf c.txt").json();
  CHECK(made["games"] == 2);
  CHECK(made["unreadable_games"] == 4);
  CHECK(made["unreadable"][2]["line"] == 2);
  CHECK(made["unreadable"][3]["file"] == "c.txt");
}

TEST_CASE_METHOD(ChessFiles, "EPD needs no last semicolon, and may have one in quotes") {
  const auto counters = [&](const std::string& operations) {
    const std::string position = replayed(kSymmetricKnights + " "s + operations).json()["position"];
    return position.substr(position.find('-') + 2);
  };
  CHECK(counters("2 3 bm d4") == "2 3");
  CHECK(counters("2 3 c0 \"a note\"") == "2 3");
  CHECK(counters("hmvc 2") == "2 0");
  CHECK(counters(R"(hmvc 2; fmvn 3; c0 "a copy had; hmvc 97 ; by mistake";)") == "2 3");
  CHECK(counters(R"(hmvc 2; c0 "a \" b; hmvc 97;"; c1 "D:\"; fmvn 3; id "a")") == "2 3");
  CHECK(replayed("4k3/8/8/8/8/8/8/R3K3 w\u00a0Q – hmvc 2; fmvn 3;").json()["position"] ==
        "4k3/8/8/8/8/8/8/R3K3 w Q - 2 3");
  CHECK_THAT(replayed(kSymmetricKnights + " c4 c5"s).err, says("moves follow the word 'moves'"));
}

TEST_CASE_METHOD(ChessFiles, "A file may end with a NUL or a ^Z") {
  for (const std::string& end : {"\0\n\n"s, "\n\0\0\0"s, "\r\n\x1a"s, "\x1a\0"s}) {
    CHECK(replayed(kSymmetricKnights + end).json()["position"] == kSymmetricKnights);
  }
  CHECK(json_lines(replayed("1. e4 *\r\n\x1a"
                            "1. d4 *\r\n\x1a")
                       .out)
            .size() == 2);
  CHECK_THAT(replayed("1. e4 *\0\n1. d4 *"s).err, says("games:1: this is not a text file"));
}

TEST_CASE_METHOD(ChessFiles, "A list of openings in lichess's form is a book, without its mates") {
  const std::string header = "eco\tname\tpgn\n";
  write("list.tsv", header + "A00\tFool's Mate\t1. f3 e5 2. g4 Qh4#\n" +
                        "B20\tSicilian: Wing, Early\t1. e4 c5 2. b4\n" + header +
                        "D00\tQueen's Pawn\t1. d4 d5\n");
  CHECK(openings_in("list.tsv") == 2);
  write("list.csv", "PGN,Name\r\n1. e4 c5 2. b4,\"Sicilian: Wing, Early\"\r\n,\r\n1. d4 d5,Pawn");
  CHECK(match_from("list.csv").json()["run"] == 1);
  write("cut.tsv", header + "A00\tNothing\n");
  CHECK_THAT(match_from("cut.tsv").err, says("cut.tsv:2: this line has no moves"));
}

TEST_CASE_METHOD(ChessFiles, "A book of people's games drops those that are over, or not chess") {
  write("games.pgn", pgn("1. c4 c5 2. Nc3 Nc6 3. g3 g6 4. Bg2 Bg7 5. a3 Z0 1-0") +
                         pgn("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0") +
                         pgn("1. d3 h6 2. Kd2 1-0", "[Variant \"King of the Hill\"]") +
                         pgn("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 0-1"));
  CHECK(openings_in("games.pgn", "--set start_from.book_plies=8") == 2);
  write("mate.pgn", "1. f3 e5 2. g4 Qh4#");
  CHECK_THAT(match_from("mate.pgn").err, says("the book has no opening"));
}

TEST_CASE_METHOD(ChessFiles, "A zipped book is the same book, whatever else the archive holds") {
  write("plain.pgn", "1. e4 *\n1. d4 *\n"s + "[FEN \"" + kSymmetricKnights + "\"] *");
  write("books/a.pgn", "1. e4 *\n1. d4 *");
  write("books/empty.pgn", "");
  write("books/more/b.epd", kSymmetricKnights);
  write("books/README.txt", "Two books.");
  write("books/.DS_Store", "\0\0\0\1Bud1"s);
  write("__MACOSX/books/._a.pgn", "\0\5\26\7"s);
  zip("one.zip plain.pgn");
  zip("-r all.zip books/more books __MACOSX");
  CHECK(openings_in("plain.pgn") == 3);
  CHECK(match_from("one.zip").json()["run"] == 1);
  CHECK(match_from("all.zip").json()["run"] == 1);

  write("books/z.pgn", "\n1. e5 *");
  zip("all.zip books/z.pgn");
  CHECK_THAT(match_from("all.zip").err, says("all.zip/books/z.pgn:2: game 1, ply 1: illegal"));
}

TEST_CASE_METHOD(ChessFiles, "An archive that cannot be read is refused with the cause") {
  write("a.pgn", "1. e4 *");
  zip("-0 stored.zip a.pgn");
  std::string bytes = contents_of(path("stored.zip"));
  CHECK_THAT(replayed(bytes.substr(0, bytes.size() / 2)).err, says("damaged or cut short"));
  bytes[bytes.find("1. e4") + 3] = 'd';
  CHECK_THAT(replayed(bytes).err, says("games/a.pgn: cannot unzip: CRC error"));
  zip("-P secret locked.zip a.pgn");
  CHECK_THAT(spar("replay chess locked.zip").err, says("password"));
  zip("two.zip chess.yaml match.yaml");
  CHECK_THAT(spar("match two.zip").err, says("holds 2 files, where one is expected"));
}

TEST_CASE_METHOD(ChessFiles, "A book that brings nothing new is not read to its end") {
  std::string lines;
  for (int i = 0; i < 100'001; ++i) lines += "1. e4 *\n";
  write("same.pgn", lines);
  zip("same.zip same.pgn");
  write_repeated("same.gz", lines, 2);
  for (const char* book : {"same.pgn", "same.zip", "same.gz"})
    CHECK_THAT(match_from(book).err, says(":100001: 100000 records in a row bring no new opening"));
  write("fewer.pgn", lines.substr(lines.find('\n') + 1) + "1. d4 *");
  CHECK(openings_in("fewer.pgn") == 2);

  write_repeated("long.gz", "1. e4 {" + std::string(1'000'000, 'a') + "} *\n", 1100);
  CHECK_THAT(match_from("long.gz").err, says(":1074: the book is longer than 1 GiB"));
}

TEST_CASE_METHOD(ChessFiles, "A table gives up on a file in which no game can be read") {
  std::string lines = "e4 1-0\n";
  for (int i = 0; i < 100'001; ++i) lines += "[\n[A \"\"] *\n";
  CHECK_THAT(table(lines).err, says("100,000 games in a row cannot be read"));
}

TEST_CASE_METHOD(ChessFiles, "A file of parameters may have further columns, but no misspelt one") {
  const auto tune = [&](const std::string& text) {
    write("p.csv", text);
    write("spsa.yaml",
          "game: chess\nrules: {max_plies: 10}\nlimit: {nodes: 20}\n"
          "tune: {games: 4, check_games: 0, method: spsa, parameters: p.csv}");
    return spar("tune spsa.yaml --json --cores 1");
  };
  CHECK(
      tune(",name,start,min,max,notes,date\n0,rook,250,100,300,raised last week\n,,,,,that is all")
          .json()["start_weights"]["rook"] == 250);
  for (const std::string title : {"strat", "start_value", "default"}) {
    CHECK_THAT(tune("name,min,max," + title + "\nrook,100,900,250").err,
               says("p.csv:1: unknown column '" + title + "'; did you mean 'start'?"));
  }
  const std::string header = "Name,Start,Min,Max,Notes,C end\n";
  const Json noted =
      tune(header + "rook,250,100,300,\"two\nlines\",5\nqueen,800,700,900,a 3\" piece,5").json();
  CHECK(noted["start_weights"]["queen"] == 800);
  CHECK_THAT(tune(header + "rook,250,100,300,\"open\nqueen,800,700,900,\"shut\"").err,
             says("p.csv:2: a quote on this line is not closed"));
  CHECK_THAT(tune("name,min,max,cend\nrook,100,900,5").err, says("did you mean 'c_end'?"));
  CHECK_THAT(tune("name,start,min,max,start\nrook,1,0,9,5").err, says("'start' is repeated"));
}

TEST_CASE_METHOD(ChessFiles, "A quote that is not closed is an error on its own line") {
  for (const char* rest : {
           "name: \"first try\nseed: 2\n",
           "name: 'first try\nseed: 2\n",
           "name: &n \"first try\n",
           "name: \"first try\nseed: 2 # was \"\n",
           "name: 'first try\n# it's a test\nseed: 2\n",
           "name: \"first try\nstart: {moves: \"e4\"}\n",
           "start_from: {moves: \"e4}\nseed: 2\n",
           "start_from: {moves: [\"e4,\n  \"e5\"]}\n",
       }) {
    INFO(rest);
    write("quote.yaml", contents_of(path("chess.yaml")) + rest);
    CHECK_THAT(spar("match quote.yaml").err, says("quote.yaml:6: the quote that begins"));
  }
}

TEST_CASE_METHOD(ChessFiles, "Merge keys, and yes and no, mean what they do in other programs") {
  const std::string common = "game: pillar-dice\nmatch: {games: 2}\nname: no\n";
  write("plain.yaml", common + R"(
scale_clocks: false
rules: {die: false, max_plies: 20}
players:
  - {name: a, weights: plain, limit: {nodes: 30}}
  - {name: off, weights: plain, limit: {nodes: 30, depth: 1}})");
  write("merged.yaml", common + R"(
scale_clocks: No
rules: {die: off, max_plies: 20}
players:
  - &a {name: a, weights: plain, limit: &short {nodes: 30}}
  - name: off
    <<: *a
    limit: {<<: [*short, {nodes: 99, depth: 1}]})");
  CHECK(spar("match plain.yaml --json").json()["name"] == "no");
  CHECK(spar("match merged.yaml --json").json()["run"] == 1);
  write("wrong.yaml", common + "limit: {<<: short}");
  CHECK_THAT(spar("match wrong.yaml").err, says("wrong.yaml:4: << merges a map"));
}

}  // namespace
}  // namespace spar
