// Tuning an engine's evaluation through its options, from the config to the patch.
#include <SQLiteCpp/SQLiteCpp.h>

#include "tests/support/arena.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

struct Tuner : Arena {
  void arrange_tune(const std::string& player, const std::string& keys,
                    const std::string& game = "game: loa") const {
    write("t.yaml",
          fmt::format("{}\nlimit: {{nodes: 40}}\nplayers: [{}]\ntune: {{{}}}", game, player, keys));
  }

  static std::string engine(const std::string& more = "") {
    return fmt::format("{{command: '{}', args: [engine, loa], {}}}", kSpar, more);
  }

  static std::map<std::string, Json> methods_of(const Json& result) {
    std::map<std::string, Json> methods;
    for (const Json& parameter : result["parameters"])
      methods[parameter["name"]] = parameter["method"];
    return methods;
  }
};

TEST_CASE_METHOD(
    Tuner, "Regression wins an engine's strength back from its options, and patches its source") {
  arrange_tune(engine("options: {central: -200, quads: -200}"),
               "games: 120, check_games: 100, only: [central, 'quad?', search_killer]");
  const Json result = spar("tune t.yaml --json").json();
  CHECK(result["method"] == "regression+adaptive");
  CHECK(methods_of(result) == std::map<std::string, Json>{{"central", "regression"},
                                                          {"quads", "regression"},
                                                          {"search_killer", "adaptive"}});
  CHECK(result["check"]["verdict"] == "stronger");
  CHECK(result["start_weights"]["quads"] == -200);

  write("my eval.h", "int Central = -200;\r\nint Quads = 3;\r\n");
  const Outcome patch = run_spar(
      *this, {"export", "latest", "--format", "patch", "--source", "my eval.h", "match.yaml"});
  write("tuned.patch", patch.out);
  CHECK_THAT(patch.err, says("not placed: quads (-200 to") && says("my eval.h:2 has 3"));
  REQUIRE(Process(*this, {"apply", "tuned.patch"}, {}, "/usr/bin/git").wait().status == 0);
  CHECK(contents_of(path("my eval.h")) == fmt::format("int Central = {};\r\nint Quads = 3;\r\n",
                                                      result["weights"]["central"].dump()));
  CHECK_THAT(spar("export latest --format patch").err, says("needs --source"));
}

TEST_CASE_METHOD(Tuner,
                 "Probing gives one result on any number of cores, and resumes between analyses") {
  const std::string game = GENERATE("game: loa", "game: external\nstart_from: {book: book.txt}");
  write("book.txt", "d1-b3 *\nc1-c3 *\nb1-b3 *\nd1-d3 *\nb1-d3 *\nb1-h1 *\nc1-e3 *\n");
  arrange_tune(engine("protocol: ugi, options: {central: -200}"),
               "games: 44, check_games: 0, method: regression, only: [central, mobility]", game);
  const Json alone = spar("tune t.yaml --json --cores 1").json();
  CHECK(alone["weights"] != alone["start_weights"]);
  CHECK(spar("tune t.yaml --json --cores 3 --db other.db").json()["parameters"] ==
        alone["parameters"]);

  SQLite::Database(path("spar.db"), SQLite::OPEN_READWRITE)
      .exec("DELETE FROM steps; DELETE FROM analyses WHERE number % 2 = 1");
  const Json resumed = spar("tune t.yaml --json").json();
  CHECK(resumed["parameters"] == alone["parameters"]);
  CHECK(resumed["digest"] == alone["digest"]);
}

TEST_CASE_METHOD(Tuner,
                 "A wildcard takes no setting, and an option that is named in full is taken") {
  const auto chosen = [&](const std::string& keys) {
    arrange_tune(mock("good"), "games: 2, check_games: 0, " + keys);
    return methods_of(spar("tune t.yaml --json").json());
  };
  const auto all = chosen("only: '*'");
  CHECK(all.contains("mobility"));
  CHECK(all.contains("Mock Fraction"));
  for (const char* name : {"Threads", "Mock Move Overhead", "Mock Note"})
    CHECK_FALSE(all.contains(name));
  CHECK(chosen("except: mobility").size() == all.size() - 1);
  CHECK(chosen("only: mock move overhead").size() == 1);

  for (const auto& [only, why] : {std::pair("Thread*", "nothing is left"),
                                  {"Threads", "cannot be tuned"},
                                  {"mobilty", "did you mean 'mobility'"}}) {
    arrange_tune(mock("good"), fmt::format("games: 2, only: {}", only));
    CHECK_THAT(spar("tune t.yaml").err, says(why));
  }
}

TEST_CASE_METHOD(Tuner,
                 "An option whose other values crash the engine is no term, and hides none") {
  arrange_tune(mock("touchy"),
               "games: 8, check_games: 0, method: regression, only: [central, Mock Fraction]");
  const auto methods = methods_of(spar("tune t.yaml --json").json());
  CHECK(methods.at("central") == "regression");
  CHECK(methods.at("Mock Fraction").is_null());
}

TEST_CASE_METHOD(Tuner, "Probes follow the played move only if the engine obeys searchmoves") {
  const auto tuned_by = [&](const std::string& habit, bool obeys) {
    CAPTURE(habit);
    write("heard.log", "");
    arrange_tune(mock(habit, "options: {central: -200}"),
                 "games: 20, check_games: 0, method: regression, only: central");
    const std::string store = " --db " + habit + ".db";
    const Json result = spar("tune t.yaml --json --cores 1 --set limit.nodes=1000" + store).json();
    const std::string heard = contents_of(path("heard.log"));
    CHECK((heard.find("searchmoves", heard.rfind("go depth 1")) != std::string::npos) == obeys);
    CHECK(result["obeys_searchmoves"] == obeys);
    CHECK((spar("status 1" + store).out.find("does not obey") == std::string::npos) == obeys);
    CHECK(result["weights"]["central"] > -200);
    return result["weights"];
  };
  tuned_by("good", true);
  const Json without = tuned_by("heedless", false);
  CHECK(tuned_by("pedant", false) == without);
  CHECK(tuned_by("hasty", false) == without);
}

TEST_CASE_METHOD(Tuner, "Moves that crash an engine in searchmoves cost only their positions") {
  arrange_tune(mock("picky", "options: {central: -200}"),
               "games: 40, check_games: 0, method: regression, only: central");
  const Json result = spar("tune t.yaml --json").json();
  CHECK(result["obeys_searchmoves"] == true);
  CHECK(result["weights"]["central"] > -200);
}

TEST_CASE_METHOD(Tuner, "Regression stops and asks for a book if every game is the same") {
  arrange_tune(engine("protocol: ugi"), "games: 200, method: regression, only: central",
               "game: external");
  const Outcome outcome = spar("tune t.yaml");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says("give start_from.book"));
}

TEST_CASE_METHOD(Tuner,
                 "An engine without scores is tuned by adaptive, and refused by regression") {
  arrange_tune(mock("scoreless"), "games: 16, check_games: 0, only: central");
  const Json result = spar("tune t.yaml --json").json();
  CHECK(result["method"] == "adaptive");
  CHECK(result["games"] == 16);
  const Outcome refused = spar("tune t.yaml --set tune.method=regression");
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, says("gives no score in cp"));
}

TEST_CASE_METHOD(
    Tuner, "A file of positions or games is fitted without a game, for either kind of engine") {
  const bool is_external = GENERATE(true, false);
  const std::string format = GENERATE("positions", "pgn");
  write("m.yaml", "{game: loa, limit: {nodes: 100}, players: [{}, {}], match: {games: 160}}");
  REQUIRE(spar("match m.yaml").status == 0);
  write("set.txt", spar("export latest --format " + format).out);
  arrange_tune(is_external ? engine("options: {central: -200}") : "{weights: {central: -200}}",
               "positions: set.txt, only: central, check_games: 100");
  const Json result = spar("tune t.yaml --json").json();
  CHECK(result["games"] == 100);
  CHECK(result["check"]["verdict"] == "stronger");
  CHECK(methods_of(result)["central"] == "regression");
  CHECK_THAT(spar("tune t.yaml --output set.txt").err, says("would overwrite"));

  const Json polished =
      spar("tune t.yaml --json --set tune.games=20 --set tune.method=spsa --set tune.check_games=0")
          .json();
  CHECK(polished["games"] == 20);
  CHECK(polished["weights"]["central"] > -100);
}

}  // namespace
}  // namespace spar
