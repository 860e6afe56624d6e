#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/base/instruction_set.h"
#include "engine/games/registry.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"
#include "tests/support/shell.h"

namespace spar {
namespace {

TEST_CASE_METHOD(Shell, "From plain, 3000 games at 500 nodes gain 200 Elo in a separate match") {
  const Outcome tune =
      spar("tune tune.yaml --set limit.nodes=500 --set tune.games=3000 --set tune.check_games=100");
  REQUIRE(tune.status == 0);
  CHECK_THAT(tune.out, says("are stronger than the starting weights"));
  CHECK_THAT(tune.out, says("Started from plain; wrote the tuned weights to spar-1-weights.yaml"));

  const Json match = spar(
                         "match match.yaml --json --set limit.nodes=500 --set match.games=1000 "
                         "--set players.new.weights=spar-1-weights.yaml")
                         .json()["matches"][0];
  CHECK(match["elo"].get<double>() >= 200);
}

TEST_CASE_METHOD(Shell, "The same command prints its run again, and a change starts another") {
  const std::string command = "match match.yaml --json --set match.games=20 --set limit.nodes=50";
  const Json first = spar(command).json();
  CHECK(first["resumed_games"] == 0);
  CHECK(first["seconds"] > 0);
  CHECK(first["matches"][0]["players"] == Json{"new", "old"});

  const Json again = spar(command + " --cores 0").json();
  CHECK(again["run"] == 1);
  CHECK(again["resumed_games"] == 20);
  CHECK(again["matches"] == first["matches"]);

  const Json fresh = spar(command + " --fresh").json();
  CHECK(fresh["run"] == 2);
  CHECK(fresh["resumed_games"] == 0);
  CHECK(fresh["digest"] == first["digest"]);

  const Outcome changed = spar(command + " --set seed=3");
  CHECK(changed.json()["digest"] != first["digest"]);
  CHECK_THAT(changed.err, says("starting run 3 in spar.db; changed since run 2: seed: 2 -> 3"));
}

TEST_CASE_METHOD(Shell, "Matches run under move times and clocks") {
  const std::string limit = GENERATE("movetime=1ms", "clock=0.05+0.001");
  const Json summary =
      spar("match match.yaml --json --set match.games=2 --set limit.nodes=null --set limit." +
           limit)
          .json();
  CHECK(summary["games"] == 2);
}

TEST_CASE_METHOD(Shell, "Bad input gets one line and status 2, and leaves the store untouched") {
  write("typo.yaml", "game: loa\nlimit: {node: 5}\ntune: {games: 10}\n");
  write("weights.yaml", "quads: 1\nquads: 2\n");
  write("mine.yaml", "quads: 1\n");
  write("book.txt", "d1-b3\n");
  write("game.txt", "1. d1-b3 h4-f2\n2. d1-b3\n");
  const bool has_store = GENERATE(false, true);
  if (has_store) REQUIRE(spar("match match.yaml --set match.games=2").status == 0);
  const std::string store = has_store ? contents_of(path("spar.db")) : "";

  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"tune typo.yaml", "typo.yaml:2: unknown key 'node'; did you mean 'nodes'?"},
           {"tune none.yaml", "none.yaml: cannot read"},
           {"match match.yaml --set players.new.weights=weights.yaml", "weights.yaml:2: the key"},
           {"tune tune.yaml --output no/such.yaml", "no/such.yaml: cannot write"},
           {"tune tune.yaml --output spar.db", "would overwrite spar.db"},
           {"tune tune.yaml --output ./tune.yaml", "would overwrite tune.yaml"},
           {"tune tune.yaml --set players.0.weights=mine.yaml --output mine.yaml",
            "would overwrite mine.yaml"},
           {"tune tune.yaml --set start_from.book=book.txt --set start_from.random_plies=2 "
            "--output book.txt",
            "would overwrite book.txt"},
           {"tune tune.yaml --db /dev/null", "a store must be a file"},
           {"status nothing", has_store ? "unknown run 'nothing'" : "there is no store here"},
           {"delete 7", has_store ? "there is no run '7'" : "there is no store here"},
           {"export 1 --format pgm", "did you mean 'pgn'"},
           {"export 1 --format weights", has_store ? "no tuned weights" : "there is no store here"},
           {"stats --pairs 1,2,3", "five counts"},
           {"stats --pairs 1,2,3,4,-5", "a count of --pairs must be"},
           {"stats --pairs 1,2,3,4,5 --elo0 0", "needs both --elo0 and --elo1"},
           {"openings", "give a CONFIG, --run or --records"},
           {"openings --records game.txt", "needs --game"},
           {"openings --records game.txt --game loa", "game.txt:2: game 1, ply 3"},
           {"openings --run 1 --fresh", "--fresh does not go with --run"},
           {"init study loa", "the choices are tune, match, openings"},
           {"tune tune.yaml --db no/such.db", "cannot open the store"},
           {"tune tune.yaml --db match.yaml", "not a spar store"},
           {"tune tune.yaml --cores -1", "--cores must be a whole number"},
           {"tune tune.yaml --cores 1 --cores 2", "--cores"},
           {"tune tune.yaml --core 1", "did you mean '--cores'"},
           {"tune tune.yaml extra", "unexpected argument 'extra'"},
           {"tune", "CONFIG is required"},
           {"tune tune.yaml --cores 1 --cores 2", "--cores is given twice"},
           {"tune tune.yaml --json=false", "--json takes no value"},
           {"tune tune.yaml --output -", "standard output is /dev/stdout"},
           {"tune tune.yaml --output w.csv.gz", "leave out the .gz"},
           {"tune tune.yaml --web 7728", "as in 127.0.0.1:7728"},
           {"match /bin/sh", "name two engines"},
           {"version", "did you mean '--version'"},
           {"tuen", "did you mean 'tune'"},
           {"worker --connect 7727", "--connect takes HOST:PORT"},
           {"perft loa --depth 1 --position 8/8", "--position: a position has 8 ranks"},
           {"perft loa --depth 1 --moves a1-a2", "--moves: ply 1: illegal move"},
           {"perft loa --depth 1 --rule setup", "--rule: 'setup' is not KEY=VALUE"},
           {"perft go --depth 1", "unknown game 'go'"},
           {"init match external", "spar has no rules or engine for an external game"},
           {"replay loa game.txt", "game.txt:2: game 1, ply 3: illegal move 'd1-b3'"},
       }) {
    INFO(command);
    const Outcome outcome = spar(command);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, says(cause));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
  }
  CHECK(std::filesystem::exists(path("spar.db")) == has_store);
  if (has_store) CHECK((contents_of(path("spar.db")) == store));
}

TEST_CASE_METHOD(Shell, "Perft prints the count alone") {
  CHECK(spar("perft loa --depth 0").out == "1\n");
  CHECK(run_spar(*this, {"perft", "loa", "--depth", "1", "--moves",
                         "1. b1-b3 a2-c2 2.b3-b1 c2-a2 b1-b3 a2-c2 b3-b1 c2-a2"})
            .out == "36\n");
  CHECK(spar("perft loa --depth 3").out == "44952\n");
  CHECK(spar("perft loa --depth 2 --rule setup=scrambled").out == "992\n");
}

TEST_CASE_METHOD(Shell, "Replay prints the moves, legal counts and result of each game") {
  write("games.jsonl", contents_of(source_path("tests/data/games/loa.jsonl")));
  const auto expected = vectors("games/loa.jsonl");
  const auto lines = json_lines(spar("replay loa games.jsonl --json --strict").out);
  REQUIRE(lines.size() == expected.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const auto& [field, value] : expected[i].items()) CHECK(lines[i][field] == value);
  }
}

TEST_CASE_METHOD(Shell, "Replay keeps a resignation, and flags a result that the rules deny") {
  write("resigned.txt", "1. d1-b3 1-0");
  CHECK(spar("replay loa resigned.txt --strict").out == "game 1: 1 ply, 1-0 by record\n");

  write("wrong.txt", "1. b1-b3 a2-c2 2. b3-b1 c2-a2 1-0");
  const Outcome warned = spar("replay loa wrong.txt --json");
  CHECK(warned.json()["result"] == "1/2-1/2");
  CHECK_THAT(warned.err, says("recorded as 1-0, but ends 1/2-1/2 by repetition"));
  CHECK(spar("replay loa wrong.txt --strict").status == 2);
  CHECK(spar("replay loa wrong.txt --strict --rule repetitions=3").status == 0);
}

TEST_CASE_METHOD(Shell, "Games lists rule options and weights, and bench reports its figures") {
  CHECK_THAT(spar("games").out, says("Lines of Action") && says("both_connect") && says("quads"));
  CHECK(spar("games loa --json").json()["games"][0]["weights"][0]["name"] == "pieces");
  CHECK_THAT(spar("games chess").out, says("(no effect here) the network"));
  CHECK_THAT(spar("games loa").out, !says("(no effect here) the network"));

  const Json bench = spar("bench loa --json").json();
  CHECK(bench["leaves"] == 55'963'132);
  CHECK(bench["signature"].get<std::string>().size() == 16);
  for (const char* rate : {"leaves_per_second", "nodes_per_second", "games_per_second"}) {
    CHECK(bench[rate] > 0);
  }
}

TEST_CASE_METHOD(Shell, "Every instruction set of this processor plays the same games") {
  const auto bench = [&](const std::string& set, std::string_view game = "loa") {
    return Process(*this, words(fmt::format("bench {} --nodes 1000 --games 2 --json", game)),
                   {"SPAR_INSTRUCTION_SET=" + set})
        .wait();
  };
  for (const GameInfo& game : all_games()) {
    INFO(game.name);
    const Json portable = bench("portable", game.name).json();
    CHECK(portable["instruction_set"] == "portable");
    for (const std::string_view set : usable_instruction_sets()) {
      if (set == "portable") continue;
      const Json other = bench(std::string(set), game.name).json();
      CHECK(other["instruction_set"] == std::string(set));
      for (const char* key : {"signature", "leaves", "nodes"}) CHECK(other[key] == portable[key]);
    }
  }
  CHECK(bench("").json()["instruction_set"] == std::string(usable_instruction_sets().back()));

  const Outcome unknown = bench("mmx");
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.err, says("SPAR_INSTRUCTION_SET is 'mmx', but here it can only be portable"));
}

TEST_CASE_METHOD(Shell, "A tune's default output never replaces other weights") {
  write("spar-1-weights.yaml", "quads: 1\n");
  for (int times = 0; times < 2; ++times) {
    const Json summary =
        spar("tune tune.yaml --json --set tune.games=2 --set tune.check_games=0").json();
    CHECK(summary["output"] == "spar-1-weights-2.yaml");
  }
  CHECK(contents_of(path("spar-1-weights.yaml")) == "quads: 1\n");
  CHECK(spar("export latest --format weights").out == contents_of(path("spar-1-weights-2.yaml")));
}

}  // namespace
}  // namespace spar
