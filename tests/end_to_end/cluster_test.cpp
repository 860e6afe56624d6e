// Real processes, real signals.
#include <csignal>

#include <nlohmann/json.hpp>

#include "coordinator/store/store.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace spar {
namespace {

using Words = std::vector<std::string>;

struct Cluster : Scratch {
  Cluster() {
    write("tune.yaml", R"(
game: loa
limit: {nodes: 100}
players: [{weights: plain}]
tune: {games: 900, check_games: 100})");
  }

  static Words tune(const std::string& name, Words more) {
    more.insert(more.begin(),
                {"tune", "tune.yaml", "--json", "--db", name + ".db", "--output", name + ".yaml"});
    return more;
  }

  static Words worker(const std::string& address) {
    return {"worker", "--connect", address, "--cores", "1"};
  }

  // Call it once the coordinator listens, when its store exists.
  void await_stored(const std::string& name, std::int64_t games) const {
    const Store store(path(name + ".db"), Store::Access::kRead);
    await("stored games", [&] {
      const auto batches = store.batches(1);
      return !batches.empty() && batches.back().range.end >= games;
    });
  }

  void check_same_as_one_core(const std::string& name, const Json& summary) const {
    const Json expected = Process(*this, tune("one", {"--cores", "1"}), {}, kSpar).wait().json();
    CHECK(summary["games"] == 1000);
    for (const char* field : {"digest", "weights", "check"})
      CHECK(summary[field] == expected[field]);
    CHECK(contents_of(path(name + ".yaml")) == contents_of(path("one.yaml")));
  }
};

TEST_CASE_METHOD(Cluster, "Two cores give the digest and weights of one") {
  check_same_as_one_core("two", run_spar(*this, tune("two", {"--cores", "2"})).json());
}

TEST_CASE_METHOD(Cluster, "Separate worker processes give the digest and weights of one core") {
  Process coordinator(*this, tune("far", {"--cores", "0"}));
  Process first(*this, worker(coordinator.address()));
  // The first is held, so that it cannot finish the run before the second has started.
  coordinator.await_log("joined with 1 core");
  first.signal(SIGSTOP);
  Process second(*this, {"worker", "--connect", coordinator.address(), "--cores", "2"});
  coordinator.await_log("joined with 2 cores");
  first.signal(SIGCONT);
  check_same_as_one_core("far", coordinator.wait().json());
  for (Process* process : {&first, &second}) {
    const Outcome outcome = process->wait();
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, says("the run is finished") && !says("after 0 games"));
  }
}

TEST_CASE_METHOD(Cluster, "A run killed midway resumes to the digest and weights of one core") {
  const int signal = GENERATE(SIGKILL, SIGINT);
  for (const int games : {50, 250}) {
    Process doomed(*this, tune("cut", {"--cores", "2"}));
    static_cast<void>(doomed.address());
    await_stored("cut", games);
    doomed.signal(signal);
    const Outcome outcome = doomed.wait();
    REQUIRE(outcome.status == -signal);
    CHECK(outcome.out.empty());
    if (signal == SIGINT) CHECK_THAT(outcome.err, says("the same command resumes it"));
  }
  const Json summary = run_spar(*this, tune("cut", {"--cores", "2"})).json();
  CHECK(summary["run"] == 1);
  CHECK(summary["resumed_games"] > 200);
  CHECK(summary["resumed_games"] < 1000);
  check_same_as_one_core("cut", summary);
}

TEST_CASE_METHOD(Cluster, "A worker outlives its coordinator, and finishes the run with the next") {
  Process doomed(*this, tune("back", {"--cores", "0"}));
  const std::string address = doomed.address();
  Process patient(*this, worker(address));
  await_stored("back", 100);
  doomed.signal(SIGKILL);
  REQUIRE(doomed.wait().status == -SIGKILL);
  patient.await_log("waiting for one");

  const Outcome resumed = run_spar(*this, tune("back", {"--cores", "0", "--listen", address}));
  check_same_as_one_core("back", resumed.json());
  CHECK(patient.wait().status == 0);
}

TEST_CASE_METHOD(Cluster, "The games of a worker that is stopped or killed go to another") {
  const int signal = GENERATE(SIGTERM, SIGKILL);
  Process coordinator(*this, tune("lost", {"--cores", "0"}));
  Process doomed(*this, worker(coordinator.address()));
  await_stored("lost", 100);
  doomed.signal(signal);
  CHECK(doomed.wait().status == (signal == SIGTERM ? 0 : -SIGKILL));

  const Process heir(*this, worker(coordinator.address()));
  const Outcome outcome = coordinator.wait();
  check_same_as_one_core("lost", outcome.json());
  if (signal == SIGTERM) CHECK_THAT(outcome.err, !says("gone silent"));
}

TEST_CASE_METHOD(Cluster, "A frozen worker's games go to another, and it may thaw and play on") {
  Process coordinator(*this, tune("cold", {"--cores", "0"}));
  Process frozen(*this, worker(coordinator.address()));
  await_stored("cold", 50);
  frozen.signal(SIGSTOP);
  const Process other(*this, worker(coordinator.address()));
  await_stored("cold", 400);
  other.signal(SIGSTOP);
  frozen.signal(SIGCONT);
  check_same_as_one_core("cold", coordinator.wait().json());
  CHECK(frozen.wait().status == 0);
}

TEST_CASE_METHOD(Cluster,
                 "A worker that always reports wrong games is barred, and changes nothing") {
  Process coordinator(*this, tune("lies", {"--cores", "0"}));
  const std::string how = GENERATE("weights", "results");
  Process wrong(*this, {coordinator.address(), how}, {}, kWrongWorker);
  coordinator.await_log("worker wrong joined");
  const Process honest(*this, worker(coordinator.address()));
  const Outcome refused = wrong.wait();
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, says("it is barred"));
  const Outcome outcome = coordinator.wait();
  check_same_as_one_core("lies", outcome.json());
  if (how == "weights") CHECK_THAT(outcome.err, says("goes back to game"));
  CHECK_THAT(run_spar(*this, {"status", "--db", "lies.db"}).out, says("Worker wrong is barred"));
}

TEST_CASE_METHOD(Cluster,
                 "A worker finds a coordinator that comes late and moves, by its address file") {
  Process early(*this, {"worker", "--address-file", "address", "--cores", "1"});
  early.await_log("names no coordinator");
  const Words more = {"--cores", "0", "--address-file", "address", "--network-disk"};
  Process doomed(*this, tune("moved", more));
  static_cast<void>(doomed.address());
  await_stored("moved", 100);
  CHECK_FALSE(std::filesystem::exists(path("moved.db-shm")));
  doomed.signal(SIGKILL);
  doomed.wait();
  check_same_as_one_core("moved", run_spar(*this, tune("moved", more)).json());
  CHECK(early.wait().status == 0);
}

TEST_CASE_METHOD(Cluster, "A token that is set is enforced, never shown, and beats a proxy") {
  Process coordinator(*this, tune("shut", {"--cores", "0"}), {"SPAR_TOKEN=sesame"});
  const Outcome refused = run_spar(*this, worker(coordinator.address()));
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, says("token is wrong or missing"));

  Words with_token = worker(coordinator.address());
  with_token.insert(with_token.end(), {"--token-file", write("token", "sesame\r\n")});
  // The coordinator is no proxy, so a worker that took it for one would never get through.
  Process admitted(*this, with_token, {"http_proxy=http://" + coordinator.address()});
  const Outcome outcome = coordinator.wait();
  CHECK(outcome.json()["games"] == 1000);
  CHECK_THAT(outcome.err + admitted.wait().err + contents_of(path("shut.db")), !says("sesame"));
}

TEST_CASE_METHOD(Cluster, "Two coordinators share neither a store nor a port") {
  const Process first(*this, tune("taken", {"--cores", "0"}));
  const Outcome same_port = run_spar(*this, tune("other", {"--listen", first.address()}));
  CHECK(same_port.status == 2);
  CHECK_THAT(same_port.err, says("is the port in use?"));
  CHECK_FALSE(std::filesystem::exists(path("other.db")));

  const Outcome same_store = run_spar(*this, tune("taken", {}));
  CHECK(same_store.status == 2);
  CHECK_THAT(same_store.err, says("another spar is writing"));
}

TEST_CASE_METHOD(Cluster, "A waiting worker is dismissed by a run that is already finished") {
  const Words small = {"--set", "tune={games: 2, check_games: 0}"};
  Process first(*this, tune("done", small));
  Words again = tune("done", small);
  again.insert(again.end(), {"--listen", first.address()});
  REQUIRE(first.wait().status == 0);

  Process late(*this, worker(again.back()));
  late.await_log("waiting for one");
  // Once is enough, unless this machine is too busy to run the worker in time.
  await("the worker to be heard", [&] { return says("joined").match(run_spar(*this, again).err); });
  CHECK(late.wait().status == 0);
}

}  // namespace
}  // namespace spar
