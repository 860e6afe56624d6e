// Who gets into a coordinator or a dashboard, as real processes of real users.
#include <unistd.h>

#include <csignal>

#include "cli/runs/runs_client.h"
#include "tests/support/arena.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

struct SharedNode : Arena {
  static constexpr int kOther = 61'234;  // A uid.

  SharedNode() { arrange("{name: one}"); }

  // Only root can act as another user, who needs a spar that it may run.
  [[nodiscard]] bool has_other_user() const {
    if (geteuid() != 0) {
      WARN("not run: this test needs root");
      return false;
    }
    const char* other = std::getenv("SPAR_UNDER_TEST");  // NOLINT(concurrency-mt-unsafe)
    std::filesystem::copy_file(other != nullptr ? other : kSpar, home.path("spar"));
    std::filesystem::copy_file(path("m.yaml"), home.path("m.yaml"));
    for (const char* name : {"", "spar", "m.yaml"})
      REQUIRE(chown(home.path(name).c_str(), kOther, kOther) == 0);
    return true;
  }

  [[nodiscard]] std::unique_ptr<Process> as_other(const std::string& command) const {
    return std::make_unique<Process>(
        home, words(fmt::format("--reuid={0} --regid={0} --clear-groups {1}", kOther, command)),
        std::vector<std::string>{}, "/usr/bin/setpriv");
  }

  // The body, and then the status.
  static std::string curl(const std::string& arguments) {
    return "/usr/bin/curl --silent --write-out %{http_code} " + arguments;
  }

  [[nodiscard]] std::string own_curl(const std::string& arguments) const {
    return Process(*this, words(curl(arguments)), {}, "/usr/bin/env").wait().out;
  }

  // Its port, at one of loopback's addresses.
  static std::string connect_to(const Process& server, const std::string& host = "127.0.0.1") {
    const std::string address = server.address();
    return " --connect " + host + address.substr(address.rfind(':'));
  }

  Scratch home;  // The other user's.
};

TEST_CASE_METHOD(SharedNode,
                 "With no set-up a coordinator admits the user who started it, and no other") {
  if (!has_other_user()) return;
  const Process server(*this, words("serve --listen 127.0.0.1:0 --web 127.0.0.1:0"));
  const std::string connect = connect_to(server);
  const std::string site = server.await_log("the dashboard is at ");
  REQUIRE(spar("submit m.yaml" + connect).status == 0);

  for (const std::string command :
       {"status", "export 1 --format pgn", "report 1", "submit m.yaml --fresh", "pause 1",
        "resume 1", "stop 1", "delete 1", "worker --cores 1 --idle-exit 5"}) {
    const Outcome outcome = as_other("./spar " + command + connect)->wait();
    CHECK(outcome.status != 0);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, says("only the user who started this spar"));
  }
  for (const std::string route : {"", "metrics", "api/status", "api/status --header OWN_USER:yes",
                                  "api/runs/1/stop --json {}"}) {
    CHECK_THAT(as_other(curl(site + route))->wait().out,
               says("only the user who started this spar") && EndsWith("403"));
  }
  CHECK(as_other(curl(site + "healthz"))->wait().out == "ok\n200");
  CHECK(spar("status 1 --json" + connect).json()["state"] == "running");

  for (const std::string route : {"", "metrics", "api/status", "api/runs/1/pause --json {}"})
    CHECK_THAT(own_curl(site + route), EndsWith("200"));
  const Process worker(*this, words("worker --cores 1" + connect));
  CHECK(spar("submit m.yaml --wait --json" + connect).json()["games"] == 2);
  CHECK_FALSE(std::filesystem::exists(path("spar.db.worker-token")));
}

TEST_CASE_METHOD(SharedNode, "Root is a stranger to another user's coordinator and dashboard") {
  if (!has_other_user()) return;
  const auto server = as_other("./spar serve --listen 127.0.0.1:0");
  CHECK(as_other("./spar status" + connect_to(*server))->wait().status == 0);
  CHECK_THAT(spar("status" + connect_to(*server)).err, says("only the user who started"));

  const auto dashboard = as_other("./spar dashboard --web 127.0.0.1:0");
  const std::string route = dashboard->await_log("the dashboard is at ") + "api/status";
  CHECK_THAT(as_other(curl(route))->wait().out, EndsWith("200"));
  CHECK_THAT(own_curl(route), EndsWith("403"));
}

TEST_CASE_METHOD(SharedNode, "Another user plays with the workers' token, and does nothing else") {
  if (!has_other_user()) return;
  const Process server(*this, words("serve --listen 127.0.0.1:0"), {"SPAR_WORKER_TOKEN=barley"});
  const std::string connect = connect_to(server);
  CHECK_THAT(as_other("./spar worker --cores 1" + connect)->wait().err,
             says("needs the workers' token"));
  const std::string with_token = "/usr/bin/env SPAR_TOKEN=barley ./spar ";
  CHECK_THAT(as_other(with_token + "status" + connect)->wait().err, says("can only play games"));
  const auto worker = as_other(with_token + "worker --cores 1" + connect);
  CHECK(spar("submit m.yaml --wait --json" + connect).json()["games"] == 2);
}

TEST_CASE_METHOD(SharedNode, "Off loopback, spar makes a private workers' token and keeps it") {
  const auto serve = words("serve --listen 0.0.0.0:0 --db runs.db");
  Process first(*this, serve);
  first.await_log("a copy of runs.db.worker-token");
  const std::string token = contents_of(path("runs.db.worker-token"));
  REQUIRE(token.size() == 33);
  CHECK(std::filesystem::status(path("runs.db.worker-token")).permissions() ==
        (std::filesystem::perms::owner_read | std::filesystem::perms::owner_write));
  first.signal(SIGTERM);
  CHECK_THAT(first.wait().err, !says(token.substr(0, 32)));

  const Process second(*this, serve);
  const std::string connect = connect_to(second, "127.0.0.2");
  const std::string with_token = connect + " --token-file " + write("copy", token);
  const Process worker(*this, words("worker --cores 1" + with_token));
  CHECK(spar("submit m.yaml --wait --json" + connect).json()["games"] == 2);
  CHECK_THAT(spar("delete 1" + with_token).err, says("can only play games"));
  CHECK_THAT(spar("worker --token-file " + write("guess", "any-secret") + connect).err,
             says("token is wrong or missing"));

  const Process third(*this, words("serve --listen 0.0.0.0:0"));
  third.await_log("a copy of spar.db.worker-token");
  CHECK(contents_of(path("spar.db.worker-token")) != token);
}

TEST_CASE_METHOD(SharedNode, "A kept workers' token that somebody else could know is refused") {
  const std::string file = write("spar.db.worker-token", "planted\n");
  std::filesystem::permissions(
      file, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  SECTION("readable") {
    std::filesystem::permissions(file, std::filesystem::perms::group_read,
                                 std::filesystem::perm_options::add);
  }
  SECTION("a link") {
    std::filesystem::rename(file, path("elsewhere"));
    std::filesystem::create_symlink("elsewhere", file);
  }
  SECTION("another's") {
    if (!has_other_user()) return;
    REQUIRE(chown(file.c_str(), kOther, kOther) == 0);
  }
  const Outcome outcome = spar("serve --listen 0.0.0.0:0");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, says("spar.db.worker-token") && says("yours alone"));
  CHECK(contents_of(file) == "planted\n");
  CHECK_FALSE(std::filesystem::exists(path("spar.db")));
}

TEST_CASE_METHOD(SharedNode, "Only the owner gets a copy of a coordinator's store") {
  const Process server(*this, words("serve --listen 127.0.0.1:0"), {"SPAR_WORKER_TOKEN=barley"});
  REQUIRE(spar("submit m.yaml" + connect_to(server)).status == 0);
  std::string copy;
  const auto back_up = [&](const std::string& token) {
    RunsClient({.address = server.address(), .token = token}).backup([&](std::string_view piece) {
      copy += piece;
    });
  };
  CHECK_THAT(refusal([&] { back_up("barley"); }), says("can only play games"));
  CHECK_THAT(refusal([&] { back_up("guess"); }), says("wrong or missing"));
  CHECK(copy.empty());
  back_up("");
  CHECK(spar("status --json --db " + write("copy.db", copy)).json()["runs"].size() == 1);
}

}  // namespace
}  // namespace spar
