// Runs going out as files, and coming back in.
#include <csignal>
#include <set>

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/shell.h"

namespace spar {
namespace {

std::vector<std::string_view> lines_of(const std::string& text) { return split(trim(text), '\n'); }

TEST_CASE_METHOD(Shell, "Every exported game replays to its result, also after kill and resume") {
  write("odd.yaml", R"(
game: loa
rules: {repetitions: 3, max_plies: 46, setup: scrambled}
limit: {nodes: 150}
start_from: {position: 1L6/1Ll1l3/7l/4L2l/5LL1/lL1l1LL1/2lllL2/3Lll2 b, random_plies: 5}
adjudicate: {resign: {score: 200, moves: 2}}
players: [{}, {weights: plain}]
match: {games: 1e6})");
  Process doomed(*this, words("match odd.yaml"));
  static_cast<void>(doomed.address());
  await("a summary with games", [&] { return spar("status 1 --json").json()["games"] > 0; });
  CHECK(spar("status 1 --json").json()["state"] == "running");
  doomed.signal(SIGKILL);
  doomed.wait();

  const auto check_exports = [&](std::size_t games) {
    const std::string exported = spar("export 1 --format jsonl").out;
    write("games.jsonl", exported);
    write("games.pgn", spar("export 1 --format pgn").out);
    const std::string replayed = spar("replay loa games.jsonl --json --strict").out;
    CHECK((spar("replay loa games.pgn --json --strict").out == replayed));

    const auto stored = json_lines(exported);
    const auto checked = json_lines(replayed);
    REQUIRE(stored.size() == games);
    REQUIRE(checked.size() == games);
    for (std::size_t i = 0; i < games; ++i) {
      REQUIRE(checked[i]["result"] == stored[i]["result"]);
      REQUIRE(checked[i]["ending"] ==
              (stored[i]["ending"] == "resignation" ? "record" : stored[i]["ending"]));
    }
  };
  const Json killed = spar("status 1 --json").json();
  CHECK(killed["state"] == "stopped");
  check_exports(killed["games"]);

  const std::size_t games = killed["games"].get<std::size_t>() + 200;
  const Json resumed =
      spar("match odd.yaml --json --set match.games=" + std::to_string(games)).json();
  CHECK(resumed["matches"][0]["endings"].contains("resignation"));
  check_exports(games);
}

TEST_CASE_METHOD(Shell, "A name with quotes or a leading equals sign stays text") {
  write("names.yaml", R"(
game: loa
limit: {depth: 1}
players: [{name: '=1+1'}, {name: 'a "b"], \c'}]
match: {games: 2})");
  REQUIRE(spar("match names.yaml").status == 0);
  CHECK_THAT(spar("export 1 --format csv").out,
             StartsWith("number,first,second,") && says(R"(0,'=1+1,"a ""b""], \c",)"));
  const std::string pgn = spar("export 1 --format pgn").out;
  CHECK_THAT(pgn, says("[White \"=1+1\"]\n"
                       R"([Black "a \"b\"], \\c"])"));
  write("names.pgn", pgn);
  CHECK(lines_of(spar("replay loa names.pgn --strict").out).size() == 2);
  CHECK(json_lines(spar("export 1 --format jsonl").out)[0]["second"] == R"(a "b"], \c)");
}

TEST_CASE_METHOD(Shell, "Training positions carry the first player's score and result") {
  REQUIRE(spar("match match.yaml --set match.games=2").status == 0);
  const std::string positions = spar("export 1 --format positions").out;
  const auto lines = lines_of(positions);
  std::size_t line = 0;
  for (const Json& game : json_lines(spar("export 1 --format jsonl").out)) {
    std::string moves;
    for (std::size_t ply = 0; ply < game["moves"].size(); ++ply) {
      if (ply >= 8) {
        const int score = game["scores"][ply - 8].get<int>() * (ply % 2 == 0 ? 1 : -1);
        REQUIRE(lines.at(line++) == loa_board("", moves)->position_text() + " | " +
                                        std::to_string(score) +
                                        (game["result"] == "1-0" ? " | 1.0" : " | 0.0"));
      }
      append_word(moves, game["moves"][ply].get<std::string>());
    }
  }
  CHECK(line == lines.size());
}

TEST_CASE_METHOD(Shell,
                 "An exported book is balanced and free of duplicates, and a match reads it") {
  const std::string command = GENERATE("openings openings.yaml --set openings.games=700",
                                       "match match.yaml --set match.games=200");
  REQUIRE(spar(command + " --set limit.nodes=40").status == 0);
  const std::string book = spar("export latest --format book --margin 8").out;
  write("book.pgn", book);

  std::set<std::uint64_t> positions;
  for (const Json& opening : json_lines(spar("replay loa book.pgn --json").out)) {
    std::string moves;
    for (const std::string turn : opening["moves"]) append_word(moves, turn);
    CHECK(positions.insert(loa_board("", moves)->symmetric_hash()).second);
  }
  REQUIRE(positions.size() > 5);
  for (const std::string_view line : lines_of(book)) {
    CHECK_THAT(std::stod(std::string(line.substr(line.find('{') + 1))), WithinAbs(50, 8));
  }

  // Twice through the book: each opening comes once before any comes again.
  const std::string match =
      "match match.yaml --json --set limit.nodes=40 --set start_from.book=book.pgn --set "
      "match.games=";
  for (const std::size_t pairs : {positions.size(), 2 * positions.size()}) {
    CHECK(spar(match + std::to_string(2 * pairs)).json()["matches"][0]["distinct_openings"] ==
          positions.size());
  }
}

TEST_CASE_METHOD(Shell, "A book is the same run in any format, and a changed book is a new one") {
  const auto run_with = [&](const std::string& book, const std::string& more = "") {
    write("book", book);
    return spar("match match.yaml --json --set match.games=2 --set start_from.book=book " + more);
  };
  CHECK(run_with("1. d1-b3 h4-f2\n1. b1-b3\n").json()["run"] == 1);
  const Outcome same = run_with("\ufeff(;GM[9];B[D1-B3];W[H4-F2])\r\n(;B[b1b3])(;B[g8-g6])");
  CHECK(same.json()["run"] == 1);
  CHECK_THAT(same.err, says("2 openings, after dropping 1 duplicate"));
  CHECK(run_with("d1-b3 h4-f2 c1xa3\nb1-b3", "--set start_from.book_plies=2").json()["run"] == 1);
  CHECK(run_with("1. d1-b3 h4-f2\n1. c1-c3\n").json()["run"] == 2);
  CHECK_THAT(run_with("d1-b3\nb1-b3 a2-c2 b3-b1 c2-a2 1/2-1/2").err,
             says("book:2: game 2 is over"));
}

TEST_CASE_METHOD(Shell, "A match and its PGN give the same table of openings") {
  const Json match =
      spar("match match.yaml --json --set match.games=200 --set limit.nodes=40").json();
  const std::string pgn = spar("export 1 --format pgn").out;
  const std::size_t middle = pgn.find("[Event", pgn.size() / 2);
  write("a.pgn", pgn.substr(0, middle));
  write("b.pgn", pgn.substr(middle));

  const Json of_run = spar("openings --run loa-match --plies 3 --json").json();
  const Json of_files = spar("openings --game loa --records a.pgn b.pgn --plies 3 --json").json();
  CHECK(of_run["games"] == match["games"]);
  CHECK((of_run["lines"] == of_files["lines"]));
  CHECK_THAT(spar("openings --run 1").out, says("200 games from run 1") && says("First player"));
}

}  // namespace
}  // namespace spar
