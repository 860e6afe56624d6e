// Chess, against Debian's stockfish and pgn-extract.
#include "engine/games/registry.h"
#include "engine/protocol/position_line.h"
#include "engine/rules/opening.h"
#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "worker/builds/bench.h"
#include "worker/players/external/external_engine.h"
#include "worker/process/tool.h"

namespace spar {
namespace {

const std::atomic<bool> kNever = false;

TEST_CASE("Perft agrees with Stockfish on 400 positions from random play") {
  ExternalEngine stockfish({.file = find_program("stockfish", ".")}, Protocol::kUci,
                           std::chrono::minutes(1), kNever);
  const bool is_chess960 = GENERATE(false, true);
  const GameInfo& info = find_game(is_chess960 ? "chess960" : "chess");
  RuleValues rules = info.usual_rules();
  if (is_chess960) {
    rules["double"] = "true";
    stockfish.set({{"UCI_Chess960", "true"}});
  }
  const auto game = make_game(info, rules);
  for (int seed = 0; seed < 400; ++seed) {
    // In Chess960, it is the early positions that may castle.
    const Opening opening{.position = game->numbered_start(Random(seed).below(game->start_count())),
                          .random_plies = 1 + (seed % (is_chess960 ? 50 : 200)),
                          .seed = static_cast<std::uint64_t>(seed)};
    const auto [board, moves] = open_game(*game, opening);
    INFO(opening.position << " " << moves);
    stockfish.child().send(seed < 200 ? PositionLine(*game, opening.position, moves).text()
                                      : "position fen " + board->position_text());
    stockfish.child().send("go perft 3");
    std::optional<std::int64_t> leaves;
    while (!leaves) {
      const auto line = stockfish.child().read_line(steady_now() + std::chrono::minutes(1));
      REQUIRE(line);
      leaves = bench_count_in(line.value_or(""));
    }
    REQUIRE(leaves == static_cast<std::int64_t>(board->perft(3)));
  }
}

TEST_CASE_METHOD(
    Arena,
    "Stockfish beats the built-in engine, and pgn-extract reads the games without complaint") {
  write("book.pgn",
        "1. e4 e5 *\n1. d4 Nf6 2. c4 *\n[FEN \"r2qk2r/ppp2ppp/2n2n2/3pP3/8/2N2N2/PPPQ1PPP/R3K2R w "
        "KQkq d6 0 12\"]\n*\n"
        "[FEN \"4k3/pp3ppp/8/8/8/8/PPP2PP1/4K3 b - - 3 30\"]\n*\n");
  const Json result =
      match("{name: 'Stock \"fish\"', command: stockfish, options: {Hash: 1}, limit: {depth: 6}}",
            "game: chess\nstart_from: {book: book.pgn}\nmatch: {games: 8}")
          .json()["matches"][0];
  CHECK(result["wins"] > result["losses"]);
  CHECK(result["faults"] == 0);

  const std::string pgn = spar("export 1 --format pgn").out;
  CHECK_THAT(pgn, says("30... ") && says("/6 0.0"));
  write("games.pgn", pgn);
  Words complaints;
  run_tool({.file = find_program("pgn-extract", "."),
            .args = {"-s", "-Wuci", "--notags", "--noresults", "-C", "-w100000", "-oread.txt",
                     "games.pgn"},
            .folder = path()},
           std::chrono::minutes(1), kNever,
           [&](std::string_view line) { complaints.emplace_back(line); });
  CAPTURE(complaints);
  CHECK(complaints.empty());

  std::string played;
  for (const Json& game : games()) {
    for (const std::string move : game["moves"]) append_word(played, move);
  }
  const std::string read = lower_case(contents_of(path("read.txt")));
  CHECK(split_words(read) == split_words(played));
}

TEST_CASE_METHOD(Arena, "Stockfish plays Chess960 from a new start in each pair, and PGN says so") {
  const Json result =
      match("{name: fish, command: stockfish, options: {Hash: 1}, limit: {depth: 4}}",
            "game: chess960\nrules: {double: true}\nmatch: {games: 12}")
          .json();
  CHECK(result["faults"] == 0);
  CHECK(result["setup"]["openings"] == "921,600 start positions, then 4 random plies");
  std::map<std::string, int> starts;
  for (const Json& game : games()) ++starts[game["position"]];
  CHECK(starts.size() == 6);

  const std::string pgn = spar("export 1 --format pgn").out;
  CHECK_THAT(pgn, says("[Variant \"Chess960\"]") && says(" O-O"));
  write("games.pgn", pgn);
  CHECK(spar("replay chess960 games.pgn --strict").status == 0);
  CHECK_THAT(spar("replay chess games.pgn").err, says("its game is chess960"));
}

}  // namespace
}  // namespace spar
