// The dashboard's API and the report, from real processes. tests/browser drives the page.
#include <sys/stat.h>

#include "tests/support/catch.h"
#include "tests/support/watched.h"

namespace spar {
namespace {

TEST_CASE_METHOD(Watched, "The API tells of a store what its commands do") {
  const Json tuned = spar(
                         "tune tune.yaml --json --set limit.nodes=50 --set tune.games=208 --set "
                         "tune.check_games=12")
                         .json();
  start("dashboard");
  CHECK(get("status")["runs"] == spar("status --json").json()["runs"]);
  CHECK(get("runs/latest/weights")["yaml"] == spar("export 1 --format weights").out);
  const Json run = get("runs/1");
  CHECK(run["weights"] == tuned["weights"]);
  CHECK(run["history"].back()["values"].size() == tuned["parameters"].size());
  CHECK(run["parameters"][0]["value95"] > 0);

  const Json exported = games().at(219);
  const Json game = get("runs/1/games/219");
  CHECK(game["turns"].size() == exported["moves"].size());
  CHECK(game["turns"].back()["move"] == exported["moves"].back());
  CHECK(game["turns"].back()["score"] == exported["scores"].back());
  CHECK_THAT(spar("export 1 --format pgn").out, EndsWith(game["pgn"]));
  CHECK(get("runs/1/games?from=200")["games"].size() == 20);

  for (const char* route : {"runs/2", "runs/1/games/220", "runs/1/openings", "nothing"})
    CHECK(web->Get(std::string("/api/") + route)->status == 404);
  CHECK(web->Get("/api/runs/1/games?from=-1")->status == 400);
  CHECK(web->Get("/api/status", {{"Host", "rebound.test"}})->status == 403);
  CHECK(post("runs/1/stop").first == 409);
}

TEST_CASE_METHOD(Watched,
                 "The explorer reaches every line of a table, and a report holds the same") {
  const Json table =
      spar("openings openings.yaml --json --set limit.nodes=30 --set openings.games=400").json();
  start("dashboard");
  const Json report = answers_in(spar("report 1").out);
  const Json first = get("runs/1/openings");
  std::size_t lines = first["branches"].size();
  for (const Json& move : first["branches"]) {
    const std::string route = "runs/1/openings?line=" + move["next"].get<std::string>();
    Json position = get(route);
    CHECK(position["legal_moves"].size() >= position["branches"].size());
    position.erase("legal_moves");
    CHECK((position == report[route]));
    CHECK(position["turns"].back() == move["turn"]);
    lines += position["branches"].size();
  }
  CHECK(lines == table["lines"].size() + table["transpositions"].size());
}

TEST_CASE_METHOD(Watched,
                 "A single run is paused and stopped with the token, which may come by a pipe") {
  REQUIRE(spar("match match.yaml --set match.games=2 --set seed=9").status == 0);
  const std::string pipe = path("token");
  REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  const Process writer(*this, {"-c", "echo sesame >token"}, {}, "/bin/sh");
  start("match match.yaml --cores 1 --set match.games=1000000 --token-file token");
  CHECK(web->Get("/")->status == 401);
  CHECK(post("runs/2/pause").first == 401);
  web->set_bearer_token_auth("sesame");
  await("a rate", [&] { return get("runs/2")["games_per_second"] > 0; });
  CHECK(get("status")["workers"].at(0).at("passed_audits").is_null());
  CHECK(get("runs/1")["steering"] == "no_coordinator");
  CHECK(post("runs/1/stop").first == 409);
  CHECK(post("runs/3/stop").first == 404);
  CHECK(post("runs/2/pause").second["state"] == "paused");
  const Json resumed = post("runs/2/resume").second;
  CHECK(resumed["state"] == "running");
  CHECK(resumed["games_per_second"].is_null());
  CHECK(post("runs/2/stop").second["state"] == "stopped");
  const Outcome end = server->wait();
  CHECK(end.status == 1);
  CHECK_THAT(end.err, says("the same command resumes it"));
}

TEST_CASE_METHOD(Watched,
                 "A report is the same from a coordinator, and a name cannot end its script") {
  arrange("{name: '</script><!--'}");
  REQUIRE(spar("match m.yaml").status == 0);
  CHECK(spar("report 1 --output spar.db").status == 2);
  CHECK(spar("report 1 --output spar.db-shm").status == 2);
  CHECK(spar("report 2 --output r.html").status == 2);
  REQUIRE(spar("report 1 --output r.html").status == 0);
  const std::string html = contents_of(path("r.html"));
  CHECK(answers_in(html)["runs/1/games"][0]["first"] == "</script><!--");
  start("serve --listen 127.0.0.1:0");
  Json remote = answers_in(spar("report 1 --connect " + server->address()).out);
  CHECK(remote["report"]["written"] >= answers_in(html)["report"]["written"]);
  remote["report"] = answers_in(html)["report"];
  CHECK((remote == answers_in(html)));
}

TEST_CASE_METHOD(Watched,
                 "The engine answers a page's move, and a bad request says what is wrong") {
  start("dashboard");
  CHECK(get("status")["runs"].empty());
  CHECK(post("play", R"({"game": "loa"})").second["legal_moves"].size() == 36);
  const Json duel = post("play", R"({"game": "loa", "moves": "b1b3", "level": 2})").second;
  CHECK(duel["turns"].size() == 2);
  CHECK(duel["turns"][0]["changes"] == Json{{"b1", ""}, {"b3", "L"}});
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"game": "loa", "moves": "b1b4"})", "ply 1"},
           {R"({"game": "loa", "levl": 2})", "level"},
           {R"({"game": "loa", "level": 8})", "level"},
           {R"({"game": 1})", "must be text"},
           {R"({"game": "external"})", "external"},
           {std::string(50'000, '['), "nested too deeply"},
           {"", "not a JSON object"}}) {
    const auto [status, answer] = post("play", body);
    CHECK(status == 400);
    CHECK_THAT(answer["error"], says(cause));
  }
  CHECK_FALSE(std::filesystem::exists(path("spar.db")));
}

}  // namespace
}  // namespace spar
