// One coordinator, and several people who start and look for runs on it.
#include <SQLiteCpp/Database.h>

#include "tests/support/catch.h"
#include "tests/support/watched.h"

namespace spar {
namespace {

constexpr const char* kServe = "serve --listen 127.0.0.1:0";

void change_store(const Watched& watched, const char* sql) {
  SQLite::Database(watched.path("spar.db"), SQLite::OPEN_READWRITE, 60'000).exec(sql);
}

TEST_CASE_METHOD(Watched, "A run records whose token started it") {
  write("team", "# Ours\r\nann: sesame\r\nBjörn Ek:\tbarley\r\n");
  write("own", "Björn Ek: barley");
  start(std::string(kServe) + " --token-file team");
  const std::string connect = " --json --connect " + server->address() + " --token-file ";
  CHECK(spar("submit match.yaml" + connect + "own").json()["owner"] == "Björn Ek");
  CHECK_THAT(spar("status" + connect + "team").err, says("several tokens"));

  web->set_bearer_token_auth("sesame");
  CHECK(get("session")["name"] == "ann");
  CHECK(post("runs", R"({"from": 1})").second["is_new"] == false);
  CHECK(post("runs", R"({"from": 1, "set": ["seed=5"]})").second["run"] == 2);
  for (const char* change : {"name=hers", "priority=9", "match.games=2", "match.games=9000"}) {
    const Json theirs = post("runs", Json{{"from", 1}, {"set", {change}}}.dump()).second;
    CHECK_THAT(theirs.value("error", ""), says("run 1 of 'Björn Ek', and would change it"));
  }
  CHECK_THAT(spar("submit match.yaml --set seed=5 --set share=2" + connect + "own").err,
             says("run 2 of 'ann'") && says("share: 1 -> 2"));
  REQUIRE(post("runs/2/stop").first == 200);
  const auto own = [&](const char* change) {
    return post("runs", Json{{"from", 2}, {"set", Json::array({"seed=5", change})}}.dump()).second;
  };
  CHECK_THAT(own("match.games=2").value("error", ""), says("games: 2000 -> 2"));
  CHECK(own("match.games=2002")["difference"] == "games: 2000 -> 2002");
  CHECK(get("totals")["owners"] == Json{"Björn Ek", "ann"});
  CHECK(get("runs?owner=ann")["runs"].size() == 1);
  CHECK(get("runs?search=ek")["runs"].at(0)["run"] == 1);

  for (const auto& [tokens, cause] : std::vector<std::pair<std::string, std::string>>{
           {"open sesame", "a name goes before it"},
           {"ann: sesame # laptop", "a name goes before it"},
           {"ann: sesame\nbarley", "needs a name"},
           {"ann: sesame\nbob: sesame", "'bob' is on an earlier line"}}) {
    write("bad", tokens);
    const Outcome refused = spar(std::string(kServe) + " --db other.db --token-file bad");
    CHECK_THAT(refused.err, says(cause) && !says("sesame"));
  }
}

TEST_CASE_METHOD(Watched, "A teammate's line follows a test as its owner wrote it, or has a copy") {
  write("team", "ann: sesame\nbob: barley");
  write("ann", "sesame");
  write("bob", "barley");
  write("test.yaml",
        "{game: loa, limit: {nodes: 30}, players: [{}, {weights: plain}], match: {then: ltc.yaml, "
        "sprt: {elo0: 0, elo1: 100}}}");
  start(std::string(kServe) + " --cores 1 --token-file team");
  web->set_bearer_token_auth("sesame");
  const auto submit = [&](const std::string& who, const std::string& next_keys) {
    write("ltc.yaml", "{match: {games: 2}, " + next_keys + "}");
    return spar(fmt::format("submit test.yaml --wait --json --connect {} --token-file {}",
                            server->address(), who));
  };
  REQUIRE(submit("ann", "name: hers").json()["run"] == 2);
  const Json written = get("runs/1/config");

  for (const char* keys : {"seed: 1", "start_from: {random_plies: 7}", "limit: {nodes: 31}",
                           "adjudicate: {resign: {score: 900, moves: 2}}"})
    CHECK_THAT(submit("bob", keys).err, says("run 1 of 'ann'") && says("other later stages"));
  CHECK_THAT(submit("bob", "name: his").err, says("run 2 of 'ann'"));
  const Json followed = submit("bob --set priority=0", "").json();
  CHECK(followed["run"] == 2);
  CHECK(followed["name"] == "hers");
  CHECK(get("runs/1/config") == written);

  const Outcome copy = submit("bob --fresh", "name: his");
  CHECK(copy.json()["run"] == 4);
  CHECK_THAT(copy.err, says("it repeats run 1"));
  CHECK(submit("ann", "name: hers").json()["run"] == 2);
  CHECK(submit("bob", "name: his").json()["run"] == 4);

  CHECK(submit("ann", "limit: {nodes: 31}").json()["run"] == 5);
  CHECK_THAT(submit("ann", "name: hers").err, says("again; other later stages"));
  CHECK_THAT(submit("ann --set match.games=4", "name: new").err,
             says("games: null -> 4") && !says("in run 2"));
}

TEST_CASE_METHOD(Watched,
                 "A page starts tests with the presets that are offered, and reads no other file") {
  write("book.txt", "b1-b3\nc1-c3\n");
  write("other.txt", "d1-d3\n");
  write("stc.yaml", "{game: loa, start_from: {book: book.txt}, match: {sprt: {elo0: 0, elo1: 5}}}");
  CHECK_THAT(spar(std::string(kServe) + " --web 127.0.0.1:0 --preset match.yaml").err,
             says("a preset has no players"));
  start(std::string(kServe) + " --preset stc.yaml");
  CHECK(get("session")["presets"] == Json{"stc.yaml"});
  const std::string engines = R"("players": ["mine@0123456", "mine@89abcde"])";
  REQUIRE(post("runs", "{" + engines + R"(, "preset": "stc.yaml", "name": "a: b"})").first == 200);
  CHECK(get("runs/1")["name"] == "a: b");
  const Json again = spar("submit mine@0123456 mine@89abcde --preset stc.yaml --json --connect " +
                          server->address())
                         .json();
  CHECK(again["run"] == 1);

  const Json source = get("runs/1/config")["again"];
  CHECK(source["files"] == Json{"book.txt", "stc.yaml"});
  const Json changed = {{"from", 1}, {"config", source["config"].get<std::string>() + "seed: 3\n"}};
  CHECK(post("runs", changed.dump()).second["run"] == 2);
  CHECK(get("runs/2")["setup"]["book"] == "book.txt");

  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{" + engines + R"(, "preset": "match.yaml"})", "unknown preset"},
           {"{" + engines + R"(, "preset": "stc.yaml", "set": []})", "does not go with"},
           {R"({"players": ["mine@main"], "preset": "stc.yaml"})", "two engines"},
           {R"({"players": ["/bin/sh", "mine"], "preset": "stc.yaml"})", "not ENGINE@REF"},
           {R"({"from": 1, "set": ["start_from.book=other.txt"]})", "other.txt"},
           {R"({"config": "{game: loa, players: [{command: sh}], selfplay: {games: 1}}"})",
            "cannot use command"},
           {R"({"from": 1, "set": ["name=a\u0000b"]})", "NUL"},
           {R"({"from": 9})", "no run"},
           {"{}", "give players"}}) {
    const auto [status, answer] = post("runs", body);
    CHECK(status == 400);
    CHECK_THAT(answer.value("error", ""), says(cause));
  }
  CHECK(web->Post("/api/runs", R"({"from": 1, "fresh": true})", "text/plain")->status == 415);
  CHECK(get("totals")["runs"] == 2);
}

TEST_CASE_METHOD(Watched,
                 "spar status lists the last runs and those that wait, and finds the others") {
  start(kServe);
  for (int seed = 1; seed <= 60; ++seed) {
    const std::string config =
        fmt::format("{{game: loa, name: s{}x, seed: {}, selfplay: {{games: 1}}}}", seed, seed);
    REQUIRE(post("runs", Json{{"config", config}}.dump()).first == 200);
    if (seed != 2) REQUIRE(post("runs/latest/stop").first == 200);
  }
  CHECK(get("status")["runs"].size() == 60);
  Process old_client(*this, {"--silent", "--http1.0", "--raw", url + "api/status"}, {},
                     "/usr/bin/curl");
  CHECK(old_client.wait().json()["runs"].size() == 60);
  CHECK(get("runs")["more"] == 10);
  CHECK(get("runs?before=11")["runs"].size() == 10);
  for (const std::string& where : {std::string(), " --connect " + server->address()}) {
    CHECK(spar("status --json" + where).json()["runs"] == get("status")["runs"]);
    CHECK_THAT(spar("status" + where).out,
               says("s2x") && says("s41x") && !says("s40x") && says("39 older runs"));
    CHECK_THAT(spar("status --all" + where).out, says("s1x") && !says("older"));
    CHECK_THAT(spar("status --search S7X" + where).out, says("s7x") && !says("s60x"));
  }

  change_store(*this, "UPDATE runs SET summary = '{' WHERE id = 55");
  CHECK_FALSE(web->Get("/api/status"));
  change_store(*this, "UPDATE runs SET summary = '{' WHERE id = 1");
  CHECK(web->Get("/api/status")->status == 500);
}

TEST_CASE_METHOD(Watched, "Faults keep their machine over a restart") {
  write("m.yaml", fmt::format("{{game: loa, limit: {{depth: 1}}, match: {{games: 4}}, players: "
                              "[{{name: bad, command: '{}', args: [loa, illegal]}}, {{name: b}}, "
                              "{{name: c, weights: plain}}]}}",
                              kMockEngine));
  REQUIRE(spar("match m.yaml --cores 1").status == 0);
  start(kServe);
  const Json machine = get("workers")["machines"].at(0);
  CHECK(machine["faults"] == 8);
  const Json faults = get("faults?machine=" + machine["machine"].get<std::string>())["games"];
  REQUIRE(faults.size() == 8);
  CHECK(faults[0]["worker"] == get("runs/1/games?faults=true")["games"].back()["worker"]);
  CHECK(faults[0]["reason"] == get("runs/1/games/" + faults[0]["number"].dump())["fault"][0]);
  CHECK(get("runs?faults=true")["runs"].at(0)["faults"] == 8);
}

TEST_CASE_METHOD(Watched, "The page's ratings are those of spar ratings, and follow the store") {
  const std::string match = "match match.yaml --set limit.nodes=20 --set match.games=";
  start("dashboard");
  for (const char* games : {"20", "40"}) {
    REQUIRE(spar(match + games).status == 0);
    await("the ratings", [&] { return get("ratings")["current"] == true; });
    const Json best = spar("ratings --json").json()["ratings"].at(0);
    for (const char* key : {"name", "elo", "games"})
      CHECK(get("ratings")["ratings"].at(0)[key] == best[key]);
  }

  const auto await_players = [&](int count) {
    await("the ratings", [&] { return get("ratings")["current"] == true; });
    CHECK(get("ratings")["found"] == count);
  };
  change_store(*this,
               "UPDATE batches SET confirmed_by = NULL; "
               "INSERT INTO barred SELECT DISTINCT worker_id, 0, worker, 'no' FROM batches");
  await_players(0);
  REQUIRE(spar(match + "40").status == 0);
  await_players(2);

  REQUIRE(spar(match + "2 --set seed=2").status == 0);
  change_store(*this, "UPDATE runs SET summary = '{' WHERE id = 2");
  await_players(2);
}

TEST_CASE_METHOD(Watched, "A run is not repeated without the files that the store lacks") {
  write("ltc.yaml", "match: {games: 2}");
  write("names.csv", "name,pgn\nEdge,b1-b3\n");
  write("staged.yaml",
        "{game: loa, limit: {depth: 1}, players: [{name: a}, {name: b}], match: {games: 2, sprt: "
        "{elo0: 0, elo1: 5}, then: ltc.yaml}}");
  write("named.yaml",
        "{game: loa, limit: {depth: 1}, openings: {games: 40, plies: 1, names: names.csv}}");
  REQUIRE(spar("match staged.yaml").status == 0);
  REQUIRE(spar("openings named.yaml").status == 0);
  start(kServe);
  CHECK_THAT(post("runs", R"({"from": 1})").second.value("error", ""), says("next stage"));
  CHECK_THAT(post("runs", R"({"from": 2})").second.value("error", ""), says("names.csv"));
}

}  // namespace
}  // namespace spar
