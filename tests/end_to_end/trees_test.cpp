// Trees of openings that grow, or that are kept from files, in the terminal and the explorer.
#include <csignal>

#include "tests/support/catch.h"
#include "tests/support/watched.h"

namespace spar {
namespace {

struct Study : Watched {
  Study() {
    write("grow.yaml",
          "game: loa\nlimit: {nodes: 30}\nopenings: {games: 1200, grow: true, plies: 6}");
    write("names.tsv",
          "eco\tname\tpgn\nA45\tIndian Defense\t1. d4 Nf6\nE00\tThe <Main> Line\t1. d4 Nf6 2. c4 "
          "e6\n");
    std::string pgn;
    const auto add = [&](std::string_view white, int elo, std::string_view date,
                         std::string_view moves) {
      pgn += fmt::format(
          "[Event \"?\"]\n[Date \"{}\"]\n[White \"{}\"]\n[Black \"Other\"]\n[WhiteElo \"{}\"]\n"
          "[BlackElo \"2500\"]\n\n{}\n\n",
          date, white, elo, moves);
    };
    add("Early, A", 2600, "1999.12.31", "1. d4 Nf6 2. c4 e6 3. Nc3 1-0");
    add("Early, A", 2400, "2000.??.??", "1. d4 Nf6 2. c4 e6 3. Nf3 1/2-1/2");
    add("Late, B", 0, "2020.06.15", "1. c4 e6 2. d4 Nf6 3. Nc3 0-1");
    add("Late, B", 2700, "????.??.??", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0");
    write("club.pgn", pgn);
  }

  [[nodiscard]] Outcome tabulate(const std::string& flags) const {
    return spar("openings --game chess --records club.pgn --plies 5 --json " + flags);
  }

  static Json tree_of(const Json& result) {
    return {result["digest"], result["start"], result["main_line"], result["lines"]};
  }
};

TEST_CASE_METHOD(Study,
                 "A tree grows the same on any cores, after a kill, and when it is extended") {
  const Json whole = spar("openings grow.yaml --json --cores 2 --db whole.db").json();
  CHECK(whole["tree"] == "grown");
  CHECK(whole["main_line"].size() >= 3);
  CHECK(whole["main_line"].size() <= 6);
  // The trial is written on one board, also where the main line transposes into a mirror image.
  Json so_far = Json::array();
  for (const Json& line : whole["trial"]) {
    if (line["main"]) so_far.push_back(whole["main_line"][so_far.size()]);
    Json expected = so_far;
    if (!line["main"]) expected.back() = line["moves"].back();
    CHECK(line["moves"] == expected);
  }
  CHECK(so_far == whole["main_line"]);
  CHECK(std::ranges::any_of(whole["lines"],
                            [&](const Json& line) { return line["moves"] == so_far; }));
  CHECK((tree_of(spar("status 1 --json --db whole.db").json()) == tree_of(whole)));

  // A short trial leaves the long run whole.
  CHECK(spar("openings grow.yaml --json --db whole.db --set openings.games=9").json()["run"] == 2);
  CHECK(spar("openings grow.yaml --json --db whole.db").json()["resumed_games"] == 1200);

  REQUIRE(spar("openings grow.yaml --cores 1 --set openings.games=333").status == 0);
  Process doomed(*this, words("openings grow.yaml --cores 1 --set openings.games=1e6"));
  await("more games", [&] { return spar("status 1 --json").json()["games"] > 333; });
  doomed.signal(SIGKILL);
  doomed.wait();
  const std::string games =
      std::to_string(spar("status 1 --json").json()["games"].get<int>() + 900);
  const Json resumed = spar("openings grow.yaml --json --set openings.games=" + games).json();
  CHECK(resumed["run"] == 1);
  CHECK(resumed["resumed_games"] > 333);
  CHECK(
      (tree_of(resumed) ==
       tree_of(
           spar("openings grow.yaml --json --db whole.db --set openings.games=" + games).json())));
}

TEST_CASE_METHOD(Study, "A grown tree proves a mate in two, and plays it") {
  write("mate.yaml",
        "game: chess\nlimit: {nodes: 300}\nopenings: {games: 300, grow: true}\n"
        "start_from: {position: 4r1k1/4rppp/8/8/8/8/Q4PPP/3R2K1 b - - 0 1}");
  const Json tree = spar("openings mate.yaml --json").json();
  CHECK(tree["main_line"] == Json{"e7e1", "d1e1", "e8e1"});
  for (const char* key : {"first_score", "first_score95", "best_play"})
    CHECK(tree["start"][key] == 0);
}

TEST_CASE_METHOD(Study, "An external engine grows a tree, and so does a game with a die") {
  write("mock.yaml", fmt::format("game: loa\nlimit: {{nodes: 30}}\nplayers: [{}]\n"
                                 "openings: {{games: 150, grow: true}}",
                                 mock("good")));
  CHECK(spar("openings mock.yaml --json").json()["main_line"].size() >= 2);

  REQUIRE(spar("openings grow.yaml --set game=pillar-dice --set openings.games=200").status == 0);
  start("dashboard");
  const Json root = get("runs/2/openings");
  std::map<std::string, int> mains;
  for (const Json& branch : root["branches"]) {
    mains[branch["face"]] += int{branch["main"].get<bool>()};
    // The roll that was chosen stays, also where another leads to the same position.
    CHECK_THAT(branch["moves"][0], StartsWith(branch["face"]));
    if (!branch["next"].is_null()) CHECK(branch["next"] == branch["moves"][0]);
  }
  CHECK(mains.size() > 1);
  for (const auto& [face, count] : mains) CHECK(count == 1);
}

TEST_CASE_METHOD(Study, "Filters choose games by player, rating and date") {
  for (const auto& [flags, games] :
       std::map<std::string, int>{{"--player early", 2},
                                  {"--player Early,A", 2},
                                  {"--player early --player late", 4},
                                  {"--player other --side black", 4},
                                  {"--min-elo 2500", 2},
                                  {"--max-elo 2500", 1},
                                  {"--since 2000", 2},
                                  {"--since 2000-02", 1},
                                  {"--until 2000", 2},
                                  {"--until 2020-06-14 --since 1999-12-31", 2}}) {
    INFO(flags);
    const Json table = tabulate(flags).json();
    CHECK(table["games"] == games);
    CHECK(table["games_filtered_out"] == 4 - games);
  }
  for (const auto& [flags, cause] :
       std::map<std::string, std::string>{{"--player other --side white", "none of the 4 games"},
                                          {"--side white", "needs --player"},
                                          {"--since 31.12.1999", "a date like"},
                                          {"--since 2000-13", "a date like"},
                                          {"--min-elo 2 --max-elo 1", "above"},
                                          {"--keep 12", "cannot be a number"}}) {
    CHECK_THAT(tabulate(flags).err, says(cause));
  }
}

TEST_CASE_METHOD(Study, "Pruning drops rare moves, and none of a position's games") {
  const Json table = tabulate("--min-games 2").json();
  REQUIRE(table["lines"].size() == 5);
  CHECK(table["lines"][3]["played"] == 2);
  CHECK(table["lines"][3]["games"] == 3);
  CHECK(table["main_line"] == Json{"d2d4", "g8f6", "c2c4", "e7e6", "b1c3"});
}

TEST_CASE_METHOD(Study,
                 "A kept table is a run, whose positions are found however they are reached") {
  CHECK(tabulate("--keep none --player nobody").status == 2);
  const Json table = tabulate("--keep club --names names.tsv").json();
  const Json status = spar("status club --json").json();
  CHECK(spar("status --json").json()["runs"].size() == 1);
  CHECK(status["state"] == "finished");
  CHECK(status["lines"] == table["lines"]);
  CHECK(status["transpositions"] == table["transpositions"]);

  CHECK_THAT(tabulate("--keep club").err, says("already"));
  CHECK_THAT(spar("export club --format viriformat").err, says("no training data"));

  write("again.pgn", spar("export club --format pgn").out);
  CHECK(spar("openings --game chess --records again.pgn --plies 5 --json --names names.tsv")
            .json()["lines"] == table["lines"]);
  CHECK(
      spar("openings --run club --plies 5 --json --names names.tsv --keep twice").json()["lines"] ==
      table["lines"]);

  start("dashboard");
  const auto choices = [&](const std::string& query) {
    std::string found;
    const Json position = get("runs/club/openings?" + query);
    for (const Json& branch : position["branches"])
      append_word(found, fmt::format("{}:{}", branch["turn"]["label"].get<std::string>(),
                                     branch["played"].get<int>()));
    return found;
  };
  for (const char* query :
       {"line=d2d4 g8f6 c2c4 e7e6", "line=1. c4 Nf6 2. d4 e6", "line=d3 e6 d4 Ne7 c3 Ng8 c4 Nf6",
        "position=rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3"}) {
    CHECK(choices(query) == "Nc3:2 Nf3:1");
    CHECK(get(std::string("runs/club/games?") + query)["games"].size() == 3);
  }
  const std::string leaf =
      "position=rnbqkb1r/pppp1ppp/4pn2/8/2PP4/2N5/PP2PPPP/R1BQKBNR b KQkq - 1 3";
  CHECK(get("runs/club/openings?" + leaf)["last"]["eco"] == "E00");
  CHECK(get("runs/club/games?" + leaf)["games"].size() == 2);
  CHECK(choices("line=h4").empty());
  CHECK_THAT(get("runs/club/openings?line=e4 e4")["error"], says("ply 2"));
  CHECK(get("runs/club/openings?line=d4 Nf6 c4")["last"]["name"] == "Indian Defense");
  CHECK(get("runs/club/openings?line=c4 e6 d4 Nf6")["last"]["eco"] == "E00");
  CHECK(get("runs/club/games?line=d4&from=1")["games"].size() == 1);
  CHECK(get("runs/club/games/3")["turns"].size() == 9);

  REQUIRE(spar("delete club").status == 0);
  CHECK(Process(*this, {"spar.db", "SELECT DISTINCT run FROM tree_moves"}, {}, "/usr/bin/sqlite3")
            .wait()
            .out == "2\n");
}

TEST_CASE_METHOD(Study, "A line is looked up with or without the moves before the tree's start") {
  REQUIRE(spar("openings grow.yaml --set start_from.moves=d1-b3 --set openings.games=40").status ==
          0);
  start("dashboard");
  for (const std::string line : {"1. d1-b3 h4-f2", "h4-f2"})
    CHECK(get("runs/1/openings?line=" + line)["line"] == "h4-f2");
}

TEST_CASE_METHOD(Study, "Each first move of a tree that release 1.0.0 stored leads to its games") {
  write("spar.db", contents_of(source_path("tests/releases/1.0.0/spar.db")));
  start("dashboard");
  const Json root = get("runs/8/openings");
  REQUIRE_FALSE(root["main_line"].empty());
  std::size_t games = 0;
  for (const Json& branch : root["branches"])
    games += get("runs/8/games?line=" + branch["moves"][0].get<std::string>())["games"].size();
  CHECK(games == get("runs/8")["games"]);
}

TEST_CASE_METHOD(Study, "The explorer turns the tree's moves to suit a mirror image") {
  write("loa.pgn", "1. d1-b3 h4-f2 2. b1-b4 1-0");
  REQUIRE(spar("openings --game loa --records loa.pgn --plies 3 --keep one").status == 0);
  start("dashboard");
  const Json mirrored = get("runs/one/openings?line=e8-g6");
  CHECK(mirrored["branches"][0]["next"] == "e8-g6 a5-c7");
  CHECK(mirrored["main_line"][1]["move"] == "g8-g5");
}

}  // namespace
}  // namespace spar
