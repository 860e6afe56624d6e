#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace spar {
namespace {

TEST_CASE_METHOD(Shell, "An SPRT has the same games and verdict on one core or two") {
  const std::string command =
      "match match.yaml --json --fresh --set limit.nodes=40 --set match.games=null "
      "--set match.sprt.elo0=0 --set match.sprt.elo1=10 --cores ";
  const Json one = spar(command + "1").json();
  const Json two = spar(command + "2").json();
  CHECK(one["matches"][0]["sprt"]["verdict"] == "H1");
  for (const char* field : {"games", "digest", "matches"}) CHECK(one[field] == two[field]);
  CHECK(json_lines(spar("export 2 --format jsonl").out).size() == two["games"]);
  CHECK_THAT(spar("status 2").out, says("H1 accepted") && says("for [0, 10] normalized Elo"));
}

TEST_CASE_METHOD(Shell, "A round robin ranks its players and shows a crosstable") {
  write("three.yaml", R"(
game: loa
players:
  - {name: middle, limit: {nodes: 100}}
  - {name: weak, weights: plain, limit: {nodes: 30}}
  - {name: strong, limit: {nodes: 600}}
match: {games: 100})");
  const Json summary = spar("match three.yaml --json").json();
  CHECK(summary["games"] == 300);
  const Json& ratings = summary["ratings"];
  CHECK(ratings[2]["elo"] > ratings[0]["elo"]);
  CHECK(ratings[0]["elo"] > ratings[1]["elo"]);
  CHECK_THAT(spar("status latest").out, says("1  strong") && says("3  weak") && says("vs 3"));
}

TEST_CASE_METHOD(Shell, "Runs are found by number, name or latest, and deleted for good") {
  const std::string match = "match match.yaml --json --set limit.nodes=40 --set match.games=";
  const Json first = spar(match + "400").json();
  spar(match + "2 --set seed=5 --set name=other");
  CHECK(spar("status latest --json").json()["run"] == 2);
  CHECK(spar("status loa-match --json").json()["matches"] == first["matches"]);
  CHECK_THAT(spar("status").out,
             says("1  loa-match") && says("match  loa   finished") && says("2  other"));
  CHECK_THAT(spar(match + "2").err, says("has 400 games stored, and now ends after 2"));

  spar(match + "2 --set seed=6 --set name=other");
  CHECK_THAT(spar("delete other").err, says("are both named 'other'"));
  const auto size = std::filesystem::file_size(path("spar.db"));
  CHECK_THAT(spar("delete loa-match").out, StartsWith("Deleted run 1 (loa-match)"));
  CHECK(std::filesystem::file_size(path("spar.db")) < size);
  CHECK(spar("delete 3").status == 0);
  CHECK(spar("status --json").json()["runs"].size() == 1);
  CHECK(json_lines(spar("export other --format jsonl").out).size() == 2);

  const Json again = spar(match + "400").json();
  CHECK(again["run"] == 4);
  CHECK(again["digest"] == first["digest"]);
}

TEST_CASE_METHOD(Shell, "Each config from init runs, also with its comments made live") {
  const std::string kind = GENERATE("tune", "match", "openings");
  const std::string config = spar("init " + kind + " loa").out;
  std::string live;
  for (const std::string_view line : split(config, '\n')) {
    const std::size_t hash = line.find("# ");
    const bool is_setting = hash != std::string::npos && trim(line.substr(0, hash)).empty() &&
                            !line.starts_with("# Run") &&
                            line.find("weights:") == std::string::npos &&
                            line.find("positions:") == std::string::npos;  // Not with search_*.
    live.append(is_setting ? line.substr(0, hash) : "")
        .append(is_setting ? line.substr(hash + 2) : line) += '\n';
  }
  write("book.pgn", "1. d1-b3\n1. b1-b3");
  for (const std::string& text : {config, live}) {
    write("new.yaml", text);
    const Json summary =
        spar(kind + " new.yaml --json --set limit.nodes=10 --set " + kind + ".games=320").json();
    CHECK(summary["finished"] == true);
  }
  CHECK(spar("status --json").json()["runs"].size() == 2);
}

TEST_CASE_METHOD(Shell, "Stats does a match's maths on typed counts") {
  const Json figures =
      spar("stats --pairs 3,18,41,29,9 --elo0 -3 --elo1 1 --model logistic --json").json();
  CHECK_THAT(figures["elo"].get<double>(), WithinAbs(40.1326, 1e-4));
  CHECK_THAT(figures["llr"].get<double>(), WithinAbs(0.5719, 1e-4));
  CHECK(spar("stats --pairs [0,0,0,0,9] --json").json()["elo"].is_null());
  CHECK_THAT(spar("stats --pairs 0,0,9,0,0").out, says("interval undefined") && !says("nan"));
}

TEST_CASE_METHOD(Shell, "The opening tree is sorted by the least that the mover scores") {
  const std::string command =
      "openings openings.yaml --set limit.nodes=20 --set openings.games=640";
  const std::string text = spar(command).out;
  const Json lines = spar(command + " --json").json()["lines"];

  std::vector<double> first_moves;
  std::vector<std::vector<double>> replies;
  for (const std::string_view row : split(text, '\n')) {
    const auto cells = split_words(row);
    if (cells.size() < 9 || !row.starts_with("  ") || !cells[5].ends_with('%') ||
        !is_digit(cells[1][0]))
      continue;
    const bool is_reply = row.starts_with("    ");
    if (!is_reply) replies.emplace_back();
    const double score = std::stod(std::string(cells[5]));
    (is_reply ? replies.back() : first_moves)
        .push_back((is_reply ? 100 - score : score) - std::stod(std::string(cells[6])));
  }
  CHECK(first_moves.size() == 9);
  // Both figures were rounded.
  const auto is_higher = [](double a, double b) { return a > b + 0.21; };
  CHECK(std::ranges::is_sorted(first_moves, is_higher));
  for (const auto& least : replies)
    CHECK((least.size() == 3 && std::ranges::is_sorted(least, is_higher)));
  CHECK_THAT(text, says("First player"));

  std::array<int, 3> games_by_length{};
  for (const Json& line : lines)
    games_by_length.at(line["moves"].size()) += line["games"].get<int>();
  CHECK(games_by_length == std::array{0, 640, 640});
}

TEST_CASE_METHOD(Shell, "Every command works on every game") {
  const Json games = spar("games --json").json()["games"];
  REQUIRE(games.size() >= 8);
  for (const Json& info : games) {
    const std::string game = info["name"];
    INFO(game);
    const auto run = [&](const std::string& kind, const std::string& more) {
      write("run.yaml", spar("init " + kind + " " + game).out);
      return spar(kind + " run.yaml --json --set limit.nodes=30 --set rules.max_plies=60 " + more)
          .json();
    };
    const Json tune = run("tune", "--set tune.games=20 --set tune.check_games=4");
    CHECK(tune["weights"] != tune["start_weights"]);
    CHECK(run("openings", "--set openings.games=60 --set openings.plies=1")["start"]["best_play"]
              .is_number());
    CHECK(run("selfplay", "--set selfplay.games=3")["games"] == 3);
    CHECK(run("match", "--set match.games=4")["games"] == 4);

    const auto played = json_lines(spar("export latest --format jsonl").out);
    write("games.pgn", spar("export latest --format pgn").out);
    const auto replayed = json_lines(spar("replay " + game + " games.pgn --json --strict").out);
    REQUIRE(replayed.size() == 4);
    for (const char* field : {"moves", "result", "ending"})
      CHECK(replayed[3][field] == played[3][field]);
    // Both games of a pair get the same dice.
    for (std::size_t ply = 0; ply < std::min(played[0]["moves"].size(), played[1]["moves"].size());
         ++ply) {
      const std::string turn = played[0]["moves"][ply];
      CHECK_THAT(played[1]["moves"][ply].get<std::string>(),
                 StartsWith(turn.substr(0, turn.find('/') + 1)));
    }
    // A table has one start, and each pair of Chess960 has its own.
    CHECK(spar("openings --run latest --json").json()["games"] == (game == "chess960" ? 2 : 4));
    CHECK_THAT(spar("export latest --format positions").out, says(" | "));
    write("book.pgn", spar("export latest --format book --margin 50").out);
    CHECK(run("match", "--set match.games=2 --set start_from.book=book.pgn")["games"] == 2);
  }
}

}  // namespace
}  // namespace spar
