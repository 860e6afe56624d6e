// spar serve and its commands, as real processes.
#include <csignal>

#include <SQLiteCpp/Database.h>

#include "coordinator/api/http/httplib.h"
#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"

namespace spar {
namespace {

// The coordinator, its user and its workers each have a folder of their own.
struct Team : Arena {
  Team() {
    write("w.yaml", "base: plain\nquads: 20\n");
    write("book.txt", "d1-b3\n\nb1-b3\n\nc1-c3\n");
    write("m.yaml",
          "{game: loa, name: first, limit: {nodes: 60}, start_from: {book: book.txt, random_plies: "
          "4}, "
          "players: [{weights: w.yaml}, {}], match: {games: 300}}");
    write("t.yaml",
          "{game: loa, limit: {nodes: 60}, players: [{weights: w.yaml}], tune: {games: 300, "
          "check_games: 20}}");
  }

  void serve(const std::string& more = "", const std::vector<std::string>& environment = {}) {
    server = std::make_unique<Process>(
        office, words("serve --listen " + (address.empty() ? "127.0.0.1:0" : address) + " " + more),
        environment);
    address = server->await_log("--connect ");
  }

  [[nodiscard]] std::vector<std::string> calling(const std::string& command) const {
    return words(command + " --connect " + address);
  }

  Outcome ask(const std::string& command) const {  // NOLINT(*-nodiscard)
    return run_spar(*this, calling(command));
  }

  [[nodiscard]] std::unique_ptr<Process> hire(const std::string& more = "--cores 1") const {
    return std::make_unique<Process>(
        farm, calling("worker " + more),
        std::vector<std::string>{"XDG_CACHE_HOME=" + farm.path("cache")});
  }

  void await_status(const std::string& run,
                    const std::function<bool(const Json&)>& condition) const {
    await("the status of run " + run,
          [&] { return condition(ask("status --json " + run).json()); });
  }

  // Writes NAME.pem and NAME.key.
  void make_certificate(const std::string& name, const std::string& host = "IP:127.0.0.1") const {
    const auto request = words(fmt::format(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN={0} "
        "-addext subjectAltName={1} -keyout {0}.key -out {0}.pem",
        name, host));
    REQUIRE(Process(*this, request, {}, "/usr/bin/openssl").wait().status == 0);
  }

  [[nodiscard]] std::string tls_flags(const std::string& name) const {
    return fmt::format("--tls-cert {0}.pem --tls-key {0}.key", path(name));
  }

  Scratch office;
  Scratch farm;
  std::unique_ptr<Process> server;
  std::string address;
};

TEST_CASE_METHOD(Team, "Submitted runs outlast kill -9, and are those that a laptop plays") {
  serve();
  CHECK(ask("submit m.yaml").out == "1\n");
  Process waiting(*this, calling("submit t.yaml --wait --json --output far.yaml"));
  waiting.await_log("submitted run 2");
  const auto worker = hire("--cores 2");
  server->await_log("joined");
  await("a game", [&] { return ask("status --json").json()["workers"][0]["games"] > 0; });
  server->signal(SIGKILL);
  server->wait();
  CHECK(run_spar(office, words("status 2 --json")).json()["state"] == "queued");
  serve();

  const Json tuned = waiting.wait().json();
  CHECK(tuned["digest"] == spar("tune t.yaml --json --output near.yaml").json()["digest"]);
  CHECK(contents_of(path("far.yaml")) == contents_of(path("near.yaml")));
  CHECK(ask("export 2 --format weights").out == contents_of(path("near.yaml")));
  CHECK(ask("submit m.yaml --wait --json").json()["digest"] ==
        spar("match m.yaml --json").json()["digest"]);
  CHECK(ask("export first --format jsonl").out == spar("export first --format jsonl").out);
  CHECK_THAT(ask("status").out, says("first") && says("finished") && says("1 worker with 2 cores"));

  for (Process* process : {worker.get(), server.get()}) {
    process->signal(SIGTERM);
    CHECK(process->wait().status == 0);
  }
}

TEST_CASE_METHOD(Team, "Runs are paused, stopped, resumed and deleted from afar") {
  serve();
  Process waiting(*this, calling("submit m.yaml --wait"));
  waiting.await_log("submitted run 1");
  CHECK(ask("pause first --json").json()["state"] == "paused");
  const Outcome idle = hire("--cores 1 --idle-exit 1")->wait();
  CHECK(idle.status == 0);
  CHECK_THAT(idle.err, says("nothing to play; leaving after 0 games"));

  CHECK_THAT(ask("stop 1").out, says("is stopped"));
  CHECK(waiting.wait().status == 1);
  CHECK_THAT(ask("pause 1").err, says("run 1 is not running"));
  CHECK(ask("resume 1 --json").json()["state"] == "running");
  CHECK_THAT(ask("delete 1").err, says("stop it first"));
  const auto worker = hire();
  await_status("1", [](const Json& status) { return status["state"] == "finished"; });
  CHECK(ask("delete 1 --json").json()["deleted"] == 1);
  CHECK(ask("status 1").status == 2);
}

TEST_CASE_METHOD(Team, "A workers' token plays and reads metrics, but steers nothing") {
  serve("--web 127.0.0.1:0 --worker-token-file " + write("hands", "# team A\nrye\n#oats\nbarley\n"),
        {"SPAR_TOKEN=sesame"});
  write("owner", "sesame");
  const std::string hand = " --token-file " + write("hand", "barley");
  for (const std::string command : {"submit m.yaml", "stop 1", "pause 1", "resume 1", "delete 1",
                                    "status", "export 1 --format pgn"}) {
    CHECK_THAT(ask(command + hand).err, says("can only play games"));
    CHECK_THAT(ask(command).err, says("wrong or missing"));
  }
  const auto worker = hire("--cores 1" + hand);
  CHECK(ask("submit m.yaml --wait --token-file owner").status == 0);

  const std::string url = server->await_log("metrics are at ");
  httplib::Client web(url.substr(0, url.rfind('/')));
  CHECK(web.Get("/healthz")->status == 200);
  CHECK(web.Get("/metrics")->status == 401);
  web.set_bearer_token_auth("#oats");
  CHECK(web.Get("/metrics")->status == 401);
  web.set_bearer_token_auth("barley");
  CHECK_THAT(web.Get("/metrics")->body,
             says("\nspar_games_total 300\n") && says("\nspar_workers 1\n"));
  CHECK_THAT(server->log() + worker->log(), !says("sesame") && !says("barley"));

  const std::string port = url.substr(7, url.rfind('/') - 7);
  CHECK_THAT(spar("serve --listen 127.0.0.1:0 --web " + port).err, says("is the port in use?"));
  CHECK_THAT(spar("serve --listen 127.0.0.1:0 --web 0.0.0.0:0").err, says("needs a token"));
  CHECK_FALSE(std::filesystem::exists(path("spar.db")));
}

TEST_CASE_METHOD(Team, "A damaged run fails alone") {
  serve("--cores 1");
  REQUIRE(ask("submit m.yaml --wait").status == 0);
  SQLite::Database(office.path("spar.db"), SQLite::OPEN_READWRITE, 60'000)
      .exec("DELETE FROM games WHERE number = 5");
  CHECK_THAT(ask("resume 1").err, says("the store is damaged"));
  CHECK(ask("submit m.yaml --fresh --wait").status == 0);
}

TEST_CASE_METHOD(Team,
                 "A sick machine is barred from a run, and a rebuilt engine makes a new one") {
  const std::string engine =
      write_script("engine", fmt::format("exec '{}' loa \"$(cat habit)\"", kMockEngine));
  const auto list = [&](const Scratch& folder, const std::string& habit) {
    folder.write("habit", habit);
    return "--engines " + folder.write("engines.yaml", "mine: {command: '" + engine + "'}");
  };
  serve(list(office, "good"));
  arrange("{engine: mine}", "match: {games: 400}");
  const auto healthy = hire("--cores 1 " + list(farm, "good"));
  Process waiting(*this, calling("submit m.yaml --wait --json"));
  await("a game", [&] { return ask("status --json").json()["workers"][0]["games"] > 0; });
  ask("pause 1");
  healthy->signal(SIGSTOP);
  const auto sick = hire("--cores 1 " + list(*this, "crash"));
  ask("resume 1");
  server->await_log("is barred");
  healthy->signal(SIGCONT);
  CHECK(waiting.wait().json()["faults"] == 0);

  CHECK_THAT(ask("submit m.yaml").err, says("run 1 again"));
  write_script("engine", "exit 1");
  CHECK_THAT(ask("submit m.yaml").err, says("run 2; changed since run 1"));
}

TEST_CASE_METHOD(Team, "With TLS, a caller that trusts the certificate gets through") {
  make_certificate("ours");
  make_certificate("other");
  CHECK_THAT(spar("serve --tls-cert ours.pem --tls-key other.key").err, says("is not the key"));
  serve("--cores 1 --web 127.0.0.1:0 " + tls_flags("ours"));
  const auto worker = hire("--cores 1 --tls-ca " + path("ours.pem"));
  CHECK(ask("submit m.yaml --wait --json --tls-ca ours.pem").json()["games"] == 300);
  await("both workers",
        [&] { return ask("status --json --tls-ca ours.pem").json()["workers"].size() == 2; });

  const std::string url = server->await_log("metrics are at ");
  httplib::Client web(url.substr(0, url.rfind('/')));
  web.set_ca_cert_path(path("ours.pem"));
  const auto answer = web.Get("/");
  REQUIRE(answer);
  CHECK(answer->status == 200);
  CHECK_THAT(answer->body, says("</html>"));
}

TEST_CASE_METHOD(Team,
                 "A caller waits for a coordinator that is down, but not for a mismatch of TLS") {
  make_certificate("ours");
  make_certificate("other");
  make_certificate("head", "DNS:head");
  struct Mismatch {
    std::string before;  // The coordinator's flags.
    std::string after;
    std::string caller;
    std::string cause;
  };
  const std::string trusting =
      "--tls-ca " +
      write("trusted.pem", contents_of(path("ours.pem")) + contents_of(path("head.pem")));
  const std::vector<Mismatch> mismatches = {
      {tls_flags("ours"), tls_flags("head"), trusting, "is not for the name 127.0.0.1"},
      {tls_flags("ours"), tls_flags("other"), trusting, "certificate is not trusted"},
      {tls_flags("ours"), "", trusting, "does not use TLS"},
      {"", tls_flags("ours"), "", "it uses TLS"}};
  const Mismatch& mismatch = mismatches.at(GENERATE(0, 1, 2, 3));

  serve(mismatch.before);
  Process waiting(*this, calling("submit m.yaml --wait " + mismatch.caller));
  waiting.await_log("submitted run 1");
  server.reset();
  // It would leave with status 0 if it went on waiting.
  const auto worker = hire("--cores 1 --idle-exit 60 " + mismatch.caller);
  worker->await_log("waiting for one");
  waiting.await_log("waiting for one");

  serve(mismatch.after);
  for (Process* caller : {worker.get(), &waiting}) {
    const Outcome outcome = caller->wait();
    REQUIRE(outcome.status == 1);
    CHECK_THAT(outcome.err, says(mismatch.cause));
  }
}

TEST_CASE_METHOD(
    Team,
    "A worker fetches a run's network by hash, and sets no path that it was not told to allow") {
  const auto list = [&](const std::string& more) {
    return "--cores 1 --engines " +
           farm.write("engines.yaml",
                      fmt::format("mine: {{command: '{}', args: [loa, good, '{}'], {}}}",
                                  kMockEngine, path("heard.log"), more));
  };
  const std::string network((2 << 20) + 1, 'n');
  write("my.nnue", network);
  serve();
  const auto submit = [&](const std::string& options) {
    arrange("{engine: mine, options: {" + options + "}}");
    const std::string run = ask("submit m.yaml").out;
    return run.substr(0, run.size() - 1);
  };
  const auto problem_of = [&](const std::string& run) {
    await_status(run, [](const Json& status) { return !status["problems"].empty(); });
    return ask("status " + run).out;
  };
  const auto finishes = [&](const std::string& run) {
    await_status(run, [](const Json& status) { return status["state"] == "finished"; });
  };

  const auto strict = hire(list(""));
  CHECK_THAT(problem_of(submit("Mock Note: my.nnue")), says("among the file_options"));
  CHECK_THAT(problem_of(submit("Mock Note: /tmp/of-my-choosing")), says("may not set 'Mock Note'"));
  CHECK_THAT(problem_of(submit("Mock Note: 1")), says("may not set 'Mock Note'"));
  finishes(submit("Mock Fraction: 0.25"));
  CHECK(heard("setoption name Mock Note").empty());

  const auto lenient = hire(list("file_options: [mock note]"));
  finishes("1");
  const std::string fetched = heard("setoption name Mock Note value ").at(0);
  CHECK_THAT(fetched, StartsWith(farm.path("cache")));
  CHECK((contents_of(fetched) == network));
}

}  // namespace
}  // namespace spar
