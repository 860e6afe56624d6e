#include <nlohmann/json.hpp>

#include "coordinator/runs/identity.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/runs/tune/tune.h"
#include "engine/base/program.h"
#include "engine/games/registry.h"
#include "engine/records/book.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace spar {
namespace {

using std::chrono::milliseconds;
using Overrides = std::vector<std::string>;

constexpr const char* kMatch = R"(game: loa
limit: {nodes: 100}
players:
  - {name: new, weights: tuned}
  - {name: old, weights: plain}
match: {games: 10}
)";

struct Folder : Scratch {
  [[nodiscard]] Config load(const std::string& yaml, const Overrides& overrides = {},
                            std::string_view kind = "match") const {
    return load_config(write("run.yaml", yaml), kind, overrides);
  }

  // The message, without the folder.
  [[nodiscard]] std::string why(const std::string& yaml, const Overrides& overrides = {},
                                std::string_view kind = "match") const {
    const std::string message = refusal([&] { return load(yaml, overrides, kind); });
    return message.starts_with(path()) ? message.substr(path().size()) : message;
  }

  [[nodiscard]] std::string why_set(const std::string& assignment) const {
    return why(kMatch, {assignment});
  }

  [[nodiscard]] Json resolved(const Overrides& overrides) const {
    return resolved_json(load(kMatch, overrides));
  }
};

TEST_CASE("A config needs only its game and its run") {
  const Config config = Folder().load("game: loa\ntune: {games: 4000}", {}, "tune");
  CHECK(config.seed == 1);
  CHECK(config.start_from.random_plies == 8);
  CHECK(config.rules.at("repetitions") == "2");
  REQUIRE(config.players.size() == 1);
  CHECK(config.players[0]->built_in == find_game("loa").tuned_engine());
  CHECK(config.players[0]->limit == Limit{.nodes = 1000});
  CHECK(config.settings_as<TuneSettings>().check_games == 1000);
}

TEST_CASE("Limits are read in their units, and a player's own replaces the shared one") {
  const auto limit = [](const std::string& text) {
    return Folder().load(kMatch, {"players.old.limit=" + text}).players[1]->limit;
  };
  CHECK(limit("{depth: 3}") == Limit{.depth = 3});
  CHECK(limit("{movetime: 20ms}") == Limit{.movetime = milliseconds(20)});
  CHECK(limit("{movetime: 1.5 s}") == Limit{.movetime = milliseconds(1500)});
  CHECK(limit("{clock: 10+0.1}") ==
        Limit{.clock = milliseconds(10'000), .increment = milliseconds(100)});
  CHECK(limit("{clock: 60}") == Limit{.clock = milliseconds(60'000)});
  CHECK(limit("{clock: 40/1:30}") == Limit{.clock = milliseconds(90'000), .period = 40});
}

TEST_CASE("A given start is kept in standard notation, without random plies") {
  const Config config = Folder().load(
      kMatch, {"start_from={position: 'l6l/8/8/8/8/8/8/L6L b - - 0 1', moves: [A8C8, a1c3]}"});
  CHECK(config.start_from.position == "l6l/8/8/8/8/8/8/L6L b");
  CHECK(config.start_from.moves == "a8-c8 a1-c3");
  CHECK(config.start_from.random_plies == 0);
}

TEST_CASE("Weights come from a file beside the config, a map, or a map over a base") {
  const Folder folder;
  const GameInfo& loa = find_game("loa");
  const std::size_t quads = loa.find_tunable("quads").index;
  folder.write("sub/a.yaml", "base: b.yaml\nquads: 7");
  folder.write("sub/b.yaml", "base: plain\nquads: 1\ntempo: 2");
  const Config config = folder.load(
      "game: loa\nmatch: {games: 2}\nplayers: [{weights: sub/a.yaml}, {weights: {quads: -3}}]");

  BuiltIn expected = loa.plain_engine();
  expected[quads] = 7;
  expected[loa.find_tunable("tempo").index] = 2;
  CHECK(config.players[0]->built_in == expected);
  expected = loa.blank_engine();
  expected[quads] = -3;
  CHECK(config.players[1]->built_in == expected);
  CHECK_THAT(config.players[1]->source, says("it does not name"));
}

TEST_CASE("An override reaches players by name or place, changes single weights, and removes") {
  const Config config =
      Folder().load(kMatch, {"players.new.limit.nodes=500", "players.1.weights.quads=9",
                             "limit.depth=2", "limit.nodes=null"});
  CHECK(config.players[0]->limit == Limit{.nodes = 500});
  CHECK(config.players[1]->limit == Limit{.depth = 2});
  BuiltIn expected = find_game("loa").plain_engine();
  expected[find_game("loa").find_tunable("quads").index] = 9;
  CHECK(config.players[1]->built_in == expected);

  const Config implied =
      Folder().load("game: loa\ntune: {games: 9}", {"players.0.weights=plain"}, "tune");
  CHECK(implied.players[0]->built_in == find_game("loa").plain_engine());
}

TEST_CASE("A stored tune that auto gave to adaptive stays with it") {
  const auto text = std::make_shared<std::string>(
      "{game: loa, players: [{engine: e}], tune: {games: 100, parameters: [{name: a, start: 1, "
      "min: 0, max: 9}]}}");
  const Config config = unpack_stored_config({.config = "c", .files = {{"c", text}}},
                                             R"({"tune": {"method": "adaptive"}})", {});
  CHECK(config.settings_as<TuneSettings>().method == TuneMethod::kAdaptive);
}

TEST_CASE("The key start is refused, but a submission that 1.0.0 stored with it still reads") {
  const std::string head = "game: loa\ntune: {games: 9}\n";
  CHECK_THAT(refusal([&] { return Folder().load(head + "start: {}", {}, "tune"); }),
             says("start_from"));
  for (const std::string written : {"start", "start_from"}) {
    const auto text = std::make_shared<std::string>(head + written + ": {random_among: 3}");
    for (const std::string set : {"start", "start_from"}) {
      const Submission stored{
          .config = "c", .overrides = {set + ".random_plies=5"}, .files = {{"c", text}}};
      const StartFrom start = unpack_stored_config(stored, "{}", {}).start_from;
      CHECK(start.random_plies == 5);
      CHECK(start.random_among == 3);
    }
  }
}

TEST_CASE("A mistake in a config is named with its file, line and the nearest valid name") {
  const Folder folder;
  const std::string valid = kMatch;
  CHECK(folder.why(valid + "sede: 1") == "run.yaml:7: unknown key 'sede'; did you mean 'seed'?");
  CHECK(folder.why(valid + "game: loa") == "run.yaml:7: the key 'game' is repeated from line 1");
  CHECK_THAT(folder.why(valid + "rules:\n  no_move: los"),
             StartsWith("run.yaml:8: unknown no_move value 'los'; did you mean 'loss'?"));
  CHECK_THAT(folder.why(valid + "start_from:\n  moves:\n    - d1-b3\n    - d1-b3"),
             StartsWith("run.yaml:10: illegal move 'd1-b3'"));
  CHECK_THAT(folder.why(valid + "start_from: {position: 8/8}"),
             StartsWith("run.yaml:7: a position"));
  CHECK_THAT(folder.why(valid + "seed:\nname: a"), StartsWith("run.yaml:7: seed has no value"));
  CHECK_THAT(folder.why(valid + "rules: [a"), says("invalid YAML"));
  CHECK_THAT(folder.why(valid + "rules:\n\tsetup: standard"),
             StartsWith("run.yaml:8: YAML is indented"));
  CHECK_THAT(folder.why(valid + "rules: {max_plies: 8}"),
             StartsWith("run.yaml:7: the game is over"));
  CHECK_THAT(folder.why(valid + "---\nseed: 2"), StartsWith("run.yaml:8: a second YAML document"));
  CHECK_THAT(folder.why(valid + "tune: {games: 2}"), says("has both match and tune"));
  CHECK_THAT(folder.why(valid, {}, "tune"), says("this config is for `spar match`"));
  CHECK_THAT(folder.why(valid + "seed:\u00a01"),
             StartsWith("run.yaml:7: this line has a non-breaking"));
  CHECK(folder.why("```yaml\n" + valid) == "run.yaml:1: remove this Markdown fence");
  CHECK(folder.why("") == "run.yaml: the config lacks the key 'game'");
  CHECK_THAT(folder.why("- game: loa"), says("the config must be a map"));
}

TEST_CASE("A value out of range or of the wrong shape is refused") {
  const Folder folder;
  for (const auto& [assignment, cause] : std::vector<std::pair<std::string, std::string>>{
           {"limit.nodes=0", "--set limit.nodes: nodes must be a whole number from 1"},
           {"limit.depth=61", "from 1 to 60"},
           {"limit.movetime=20", "needs a unit"},
           {"limit.clock=ten", "the clock's seconds must be a number"},
           {"limit.clock=0/10", "the clock's moves"},
           {"limit={}", "limit needs nodes"},
           {"limit={nodes:5}", "needs a space after its colon"},
           {"limit=5", "limit must be a map"},
           {"match.games=11", "must be even"},
           {"match={}", "needs games, sprt or both"},
           {"match.sprt={elo0: 5, elo1: 5}", "elo1 must be above elo0"},
           {"match.sprt={elo0: 0}", "sprt lacks the key 'elo1'"},
           {"match.sprt={elo0: 0, elo1: 5, alpha: 5}", "alpha must be a number"},
           {"match.sprt={elo0: 0, elo1: 5, model: logistics}", "did you mean 'logistic'"},
           {"match.format=swiss", "the choices are round_robin, gauntlet"},
           {"adjudicate.resign.score=0", "score must be a whole number from 1"},
           {"start_from.book=none.pgn", "there is no file 'none.pgn'"},
           {"start_from={book: x, moves: d1-b3}", "not both"},
           {"start_from={moves: d1-b3, random_among: 4}", "no effect without random_plies"},
           {"game=LOA", "did you mean 'loa'"},
           {"name=latest", "cannot be a number or 'latest'"},
           {R"(name="a\nb")", "on one line"},
           {"players.old.name=new", "two players are named 'new'"},
           {"players.old=null", "needs two players"},
           {"players.nwe.weights=plain", "did you mean 'new'"},
           {"players.new.weights=tunde", "there is no file 'tunde'"},
           {"players.new.weights.mobilty=1", "did you mean 'mobility'"},
           {"players.new.weights.quads=1.5", "quads must be a whole number"},
           {"players.new.weights.quads=30001", "from -30000 to 30000"},
           {"game.x=1", "game is a single value"},
           {"sede=null", "no such key to remove"},
           {"seed", "is not PATH=VALUE"},
       }) {
    CHECK_THAT(folder.why_set(assignment), says(cause));
  }
  CHECK_THAT(folder.why("game: loa\nstart_from: {random_plies: 0}\ntune: {games: 9}", {}, "tune"),
             says("would repeat one another"));
  CHECK_THAT(folder.why(kMatch, {"players=[{}, {}, {}]", "match.sprt={elo0: 0, elo1: 5}"}),
             says("an SPRT compares two players, not 3"));
  CHECK_THAT(folder.why("game: loa\nopenings: {games: 8, plies: 1}", {}, "openings"),
             says("lead to 9 different positions"));
  CHECK_THAT(folder.why("game: loa\nopenings: {games: 1e9, plies: 9}", {}, "openings"),
             says("more than 50000 lines"));
}

TEST_CASE("A mistake in a weights file is named with that file and line") {
  const Folder folder;
  const auto why = [&](const std::string& text) {
    return folder.why_set("players.new.weights=" + folder.write("w.yaml", text));
  };
  CHECK(why("quads: 1\nquad: 2") == "w.yaml:2: unknown loa weight 'quad'; did you mean 'quads'?");
  CHECK(why("quads: 1\nquads: 2") == "w.yaml:2: the key 'quads' is repeated from line 1");
  CHECK(why("# nothing") == "w.yaml: no weight is given");
  CHECK_THAT(why("base: w.yaml"), says("is it a loop?"));
  CHECK_THAT(why("quads, 1"), says("must be named .csv"));
}

TEST_CASE("Aliases work, and YAML that would explode is refused") {
  const Folder folder;
  CHECK(folder.load("game: loa\nmatch: {games: 2}\nplayers: [{limit: &l {depth: 4}}, {limit: *l}]")
            .players[1]
            ->limit == Limit{.depth = 4});

  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 12; ++level) {
    const std::string name = "a" + std::to_string(level);
    bomb.append(name).append(": &").append(name).append(" [");
    for (int i = 0; i < 9; ++i) bomb += "*a" + std::to_string(level - 1) + ", ";
    bomb += "]\n";
  }
  CHECK_THAT(folder.why(bomb), says("aliases included"));
  CHECK_THAT(folder.why("a: &a [*a]"), says("an alias contains itself"));
  CHECK_THAT(folder.why("a: " + std::string(5000, '[')), says("nest more than 16 deep"));
  CHECK_THAT(folder.why(","), StartsWith("run.yaml"));
}

TEST_CASE("Quoted text may be wrapped, and a quote elsewhere is only a character") {
  const Folder folder;
  for (const char* name :
       {"\"it's a\n  test\"", "'it''s a\n  test' # \"", "it's a test", ">-\n  it's a\n  test"}) {
    CHECK(folder.load(std::string(kMatch) + "name: " + name + "\nseed: 2").name == "it's a test");
  }
  CHECK_THAT(folder.why(std::string(kMatch) + "name: it's # \"\nrules: [a"), says("invalid YAML"));
  CHECK_THAT(folder.why(std::string(kMatch) + "'<<': {seed: 2}"), says("unknown key '<<'"));
}

TEST_CASE("A submitted config carries its zipped book") {
  const Folder folder;
  folder.write("book.pgn", "1. d1-b3 *\n1. b1-b3 *");
  REQUIRE(Process(folder, {"book.zip", "book.pgn"}, {}, find_program("zip", ".")).wait().status ==
          0);
  const Submission submission =
      pack_config(folder.write("run.yaml", std::string(kMatch) + "start_from: {book: book.zip}"),
                  {})
          .first;
  std::filesystem::remove(folder.path("book.zip"));
  CHECK(unpack_config(submission).start_from.book->text() == "\td1-b3\n\tb1-b3\n");
}

TEST_CASE("A run's identity ignores its name, priority, match length and how it was spelt") {
  const Folder folder;
  const std::string identity = identity_of(folder.resolved({}));
  for (const char* same : {"name=x", "priority=3", "match.games=500", "seed=1", "limit.nodes=1e2",
                           "rules.setup=standard", "start_from.random_plies=8",
                           "players.old.weights={concentration: -40}"}) {
    CHECK(identity_of(folder.resolved({same})) == identity);
  }
  for (const char* changed :
       {"seed=2", "limit.depth=9", "rules.repetitions=3", "start_from.random_plies=6",
        "start_from.random_among=4", "adjudicate.draw={}", "match.sprt={elo0: 0, elo1: 5}",
        "players.old.weights.quads=1"}) {
    CHECK(identity_of(folder.resolved({changed})) != identity);
  }
}

TEST_CASE("The changes between two runs are told in the config's own words") {
  const Folder folder;
  Json after = folder.resolved(
      {"name=x", "seed=2", "players.old.limit={depth: 2}", "players.new.weights.quads=-77"});
  after["engine_signature"] = "0";
  const auto changes = changes_between(folder.resolved({}), after);
  REQUIRE(changes.size() == 5);
  CHECK_THAT(changes[0], StartsWith("engine_signature: "));
  CHECK(std::vector(changes.begin() + 1, changes.end()) ==
        Overrides{"players.new.weights", "players.old.limit.depth: none -> 2",
                  "players.old.limit.nodes: 100 -> none", "seed: 1 -> 2"});
  CHECK(changes_between(folder.resolved({}), folder.resolved({"players.old.name=older"})) ==
        Overrides{R"(players.1.name: "old" -> "older")"});
}

TEST_CASE("Every config in configs/ loads") {
  int configs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("configs"))) {
    if (entry.path().extension() != ".yaml") continue;
    const std::string name = entry.path().stem();
    CHECK(load_config(entry.path(), name.substr(name.rfind('-') + 1), {}).name == name);
    ++configs;
  }
  CHECK(configs >= 10);
}

}  // namespace
}  // namespace spar
