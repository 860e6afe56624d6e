// Books that spar writes for other programs, and theirs that it reads.
#include <set>

#include "engine/games/registry.h"
#include "engine/rules/turn.h"
#include "tests/support/arena.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

// Its key, move and weight, for each entry.
std::multiset<std::string> entries_in(const std::string& book) {
  std::multiset<std::string> entries;
  for (std::size_t at = 0; at < book.size(); at += 16) entries.insert(book.substr(at, 12));
  return entries;
}

struct Library : Arena {
  [[nodiscard]] Outcome polyglot(const std::string& command) const {
    return Process(*this, words(command), {}, "/usr/games/polyglot").wait();
  }

  [[nodiscard]] Outcome self_play(const std::string& start, int games) const {
    write("s.yaml",
          fmt::format("game: chess\nlimit: {{nodes: 20}}\nstart_from: {}\nselfplay: {{games: {}}}",
                      start, games));
    return spar("selfplay s.yaml --json");
  }
};

TEST_CASE_METHOD(Library, "A Polyglot book of games is the one that polyglot makes of them") {
  // Forty plies of these have castling, en passant and promotions.
  REQUIRE(self_play("{random_plies: 30}", 300).status == 0);
  write("games.pgn", spar("export 1 --format pgn").out);
  REQUIRE(polyglot("make-book -pgn games.pgn -bin theirs.bin -max-ply 40 -min-game 1").status == 0);
  REQUIRE(spar("openings --game chess --records games.pgn --plies 40 --keep games").status == 0);
  const std::string ours = spar("export games --format polyglot").out;
  CHECK(ours.size() > 16 * 5000);
  CHECK((entries_in(ours) == entries_in(contents_of(path("theirs.bin")))));

  write("ours.bin", ours);
  CHECK(polyglot("info-book -bin ours.bin").out == polyglot("info-book -bin theirs.bin").out);
  CHECK(self_play("{book: theirs.bin, book_plies: 3}", 4).json()["games"] == 4);
  CHECK_THAT(spar("export 1 --format polyglot").err, says("--keep"));
}

TEST_CASE_METHOD(Library, "Debian's gnuchess-book is read as a book") {
  const Json run =
      self_play("{book: /usr/share/games/gnuchess/book.bin, book_plies: 2}", 60).json();
  CHECK(run["games"] == 60);
  for (const Json& game : games()) CHECK(game["opening_plies"] <= 2);
  CHECK(run["setup"]["opening_count"] > 60);
}

TEST_CASE_METHOD(
    Library, "A grown tree's Polyglot book leads to its start, and has the moves near the best") {
  write("g.yaml",
        "game: chess\nlimit: {nodes: 20}\nstart_from: {moves: e4 c5}\nopenings: {games: 100, grow: "
        "true}");
  const Json tree = spar("openings g.yaml --json").json();
  write("grown.bin", spar("export 1 --format polyglot").out);
  REQUIRE(self_play("{book: grown.bin, book_plies: 3, random_plies: 1}", 60).status == 0);
  std::set<std::string> replies;
  for (const Json& game : games()) {
    CHECK(game["moves"][1] == "c7c5");
    replies.insert(game["moves"][2]);
  }
  // Rivals are in it if they are near enough, whether or not fresh games have confirmed them.
  const Json main = *std::ranges::find_if(tree["lines"], [](const Json& line) {
    return line["main"] == true && line["moves"].size() == 1;
  });
  std::set<std::string> expected;
  for (const Json& line : tree["lines"]) {
    const double gap = main["best_play"].get<double>() - line["best_play"].get<double>();
    const double share = line["games"].get<double>() / main["games"].get<double>();
    if (line["moves"].size() == 1 && 999 * share * (1 - (gap / 0.03)) >= 1)
      expected.insert(line["moves"][0]);
  }
  CHECK(expected.size() > 1);
  CHECK(replies == expected);
}

TEST_CASE_METHOD(Library,
                 "A book by scores has the openings that the run's first player rated so") {
  arrange("{name: judge}", "game: chess\nstart_from: {random_plies: 3}\nmatch: {games: 200}");
  REQUIRE(spar("match m.yaml --set players.other.weights=plain").status == 0);
  const auto game = make_game(find_game("chess"));
  std::set<std::uint64_t> expected;
  for (const Json& played : games()) {
    const int lead = std::abs(played["scores"][0].get<int>());
    if (played["second"] != "judge" || lead < 20 || lead > 60) continue;
    const auto board = game->board("");
    for (int ply = 0; ply < 3; ++ply)
      board->play(read_turn(*board, played["moves"][ply].get<std::string>()));
    expected.insert(board->hash());
  }
  REQUIRE(expected.size() > 5);
  const std::string epd = spar("export 1 --format epd --scores 20,60").out;
  const auto lines = split(trim(epd), '\n');
  CHECK(lines.size() == expected.size());
  for (const std::string_view line : lines) CHECK(expected.contains(game->board(line)->hash()));

  write("book.epd", epd);
  write("book.pgn", spar("export 1 --format book --scores 20,60").out);
  CHECK_THAT(contents_of(path("book.pgn")), StartsWith("[Event "));
  for (const char* book : {"{book: book.epd}", "{book: book.pgn}"})
    CHECK(self_play(book, 2).json()["setup"]["opening_count"] == lines.size());
  CHECK_THAT(spar("export 1 --format book --scores 9000,9001").err, says("widen --scores"));
  CHECK_THAT(spar("export 1 --format book --scores 60,20").err, says("lower"));
}

}  // namespace
}  // namespace spar
