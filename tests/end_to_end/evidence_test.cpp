// Figures and exports that rest on no more than the games show.
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace spar {
namespace {

TEST_CASE_METHOD(Shell, "Regression from a book of two lines plays games that all differ") {
  write("book.pgn", "1. d1-b3 *\n1. c1-c3 *\n");
  write("two.yaml",
        "{game: loa, limit: {nodes: 20}, start_from: {book: book.pgn}, players: [{weights: "
        "plain}], tune: {games: 200, check_games: 0}}");
  REQUIRE(spar("tune two.yaml").status == 0);
  std::set<std::string> games;
  for (const Json& game : json_lines(spar("export 1 --format jsonl").out)) {
    CHECK((game["moves"][0] == "d1-b3" || game["moves"][0] == "c1-c3"));
    games.insert(game["moves"].dump());
  }
  CHECK(games.size() == 200);
}

TEST_CASE_METHOD(Shell, "An SPRT stops when its book is used up, and says what to do") {
  const std::string limit = GENERATE("{nodes: 20}", "{movetime: 1ms}");
  write("book.pgn", "1. d1-b3 *\n1. c1-c3 *\n1. b1-b3 *\n");
  write("sprt.yaml",
        "{game: loa, start_from: {book: book.pgn}, players: [{}, {weights: plain}], "
        "match: {games: 1000, sprt: {elo0: 0, elo1: 5}}, limit: " +
            limit + "}");
  CHECK_THAT(spar("match sprt.yaml").out, says("out of openings") && says("use a larger book"));
  CHECK(spar("status 1 --json").json()["games"] <= (limit == "{nodes: 20}" ? 6 : 62));
}

TEST_CASE_METHOD(Shell, "Self-play exports the positions of each game once") {
  write("self.yaml", "{game: loa, limit: {nodes: 20}, players: [{}, {}], match: {games: 6}}");
  REQUIRE(spar("match self.yaml").status == 0);
  const auto games = json_lines(spar("export 1 --format jsonl").out);
  std::ptrdiff_t positions = 0;
  for (const std::size_t first : {0, 2, 4}) {
    REQUIRE(games.at(first)["moves"] == games.at(first + 1)["moves"]);
    positions += std::ssize(games[first]["scores"]);
  }
  CHECK(std::ranges::count(spar("export 1 --format positions").out, '\n') == positions);
}

TEST_CASE_METHOD(Shell, "A book leaves out a hanging queen, however short or few the games were") {
  // After 1. e4 d5 a queen on g4 is lost, and so is a bishop on a6.
  const std::string run = GENERATE(
      "rules: {max_plies: 4}, start_from: {moves: e4 d5, random_plies: 0}, limit: {movetime: 1ms}, "
      "openings: {plies: 1, games: 1200}",
      "rules: {max_plies: 5}, start_from: {moves: e4 d5, random_plies: 1}, limit: {nodes: 9}, "
      "openings: {plies: 1, games: 31}",
      "rules: {max_plies: 4}, start_from: {moves: e4 d5, random_plies: 1}, limit: {nodes: 9}, "
      "match: {games: 400}");
  write("run.yaml", "{game: chess, players: [{}, {}], " + run + "}");
  const std::string kind = run.find("match") != std::string::npos ? "match" : "openings";
  REQUIRE(spar(kind + " run.yaml").status == 0);
  const std::string book = spar("export 1 --format book --margin 10").out;
  CAPTURE(run);
  CHECK_THAT(book, says("Nc3") && !says("Qg4") && !says("Ba6"));
}

TEST_CASE_METHOD(Shell, "Guided openings hang no piece, and do not depend on max_plies") {
  const int among = GENERATE(4, 100);
  const auto openings = [&](int max_plies) {
    write("guided.yaml",
          fmt::format("{{game: chess, rules: {{max_plies: {}}}, limit: {{nodes: 1}}, players: "
                      "[{{}}, {{}}], match: {{games: 120}}, start_from: {{moves: e4 e5 Nf3 Nc6, "
                      "random_plies: 1, random_among: {}}}}}",
                      max_plies, among));
    REQUIRE(spar("match guided.yaml").status == 0);
    std::vector<std::string> drawn;
    for (const Json& game : json_lines(spar("export latest --format jsonl").out))
      drawn.push_back(game["moves"][4]);
    return drawn;
  };
  const std::vector<std::string> drawn = openings(6);
  CHECK(drawn == openings(20));
  CHECK(std::set(drawn.begin(), drawn.end()).size() > 2);
  for (const std::string& move : drawn)
    CHECK_FALSE((move.ends_with("a6") || move.ends_with("e5") || move.ends_with("g5")));
}

TEST_CASE_METHOD(Shell, "The table of openings ranks a mate first, and no single game as 100%") {
  write("mate.yaml",
        "{game: chess, limit: {nodes: 50}, openings: {games: 43, plies: 1}, "
        "start_from: {moves: e4 e5 Bc4 Nc6 Qh5 Nf6, random_plies: 2}}");
  const std::string text = spar("openings mate.yaml").out;
  const auto rows = split(std::string_view(text).substr(text.find("same as")), '\n');
  CHECK_THAT(std::string(rows.at(1)), says("ends 1-0"));
  for (std::size_t row = 2; row <= 43; ++row)
    CHECK_THAT(std::string(rows.at(row)), !says("100.0%"));
}

}  // namespace
}  // namespace spar
