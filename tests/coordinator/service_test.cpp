// The coordinator as a worker meets it, over real gRPC on loopback.
#include <future>

#include <grpcpp/create_channel.h>

#include "coordinator/service/server.h"
#include "coordinator/store/start_run.h"
#include "engine/self_play.h"
#include "spar/v1/coordinator.grpc.pb.h"
#include "tests/support/batches.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

using Stub = v1::Coordinator::Stub;

struct Served {
  Served() {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    stub = v1::Coordinator::NewStub(
        grpc::CreateCustomChannel(server.address(), grpc::InsecureChannelCredentials(), arguments));
    worker.set_id(1);
    worker.set_protocol_version(v1::PROTOCOL_VERSION_CURRENT);
    (*worker.mutable_engine_signatures())["loa"] = engine_signature(*config.game);
  }

  // Serves until the call returns, and keeps its status.
  template <class Request, class Response>
  Response call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                Request request = {}) {
    *request.mutable_worker() = worker;
    grpc::ClientContext context;
    context.AddMetadata("authorization", authorization);
    Response response;
    auto answer = std::async([&] { return (*stub.*method)(&context, request, &response); });
    while (answer.wait_for(Duration()) != std::future_status::ready) {
      server.serve(scheduler, std::chrono::milliseconds(1));
    }
    status = answer.get();
    return response;
  }

  v1::ReportRequest lease_and_play() {
    const std::atomic<bool> never = false;
    return play_unlisted(call(&Stub::Lease).batch(), steady_now, never);
  }

  Scratch scratch;
  Config config =
      config_from("game: loa\nlimit: {nodes: 20}\nplayers: [{}, {}]\nmatch: {games: 4}", "match");
  Store store{scratch.path("db"), Store::Access::kCreate};
  Scheduler scheduler{store, start_run(store, config, false).row, config};
  Server server{"127.0.0.1", 0, "secret"};
  std::unique_ptr<Stub> stub;
  v1::Worker worker;
  std::string authorization = "Bearer secret";
  grpc::Status status;
};

TEST_CASE_METHOD(Served, "A report is on disk when it is acknowledged, and counts once") {
  const v1::ReportRequest report = lease_and_play();
  for (int times = 0; times < 2; ++times) {
    call(&Stub::Report, report);
    CHECK(status.ok());
    CHECK(Store(scratch.path("db"), Store::Access::kRead).batches(1) == std::vector<Range>{{0, 2}});
  }
  v1::RenewRequest renewal;
  *renewal.add_batches() = report.batch();
  CHECK(call(&Stub::Renew, renewal).unwanted_size() == 1);

  call(&Stub::Report, lease_and_play());
  CHECK(call(&Stub::Lease).dismissed());
  CHECK(call(&Stub::Renew).dismissed());
}

TEST_CASE_METHOD(Served, "A worker that leaves hands its games back") {
  call(&Stub::Lease);
  CHECK(server.has_workers());
  call(&Stub::Leave);
  CHECK_FALSE(server.has_workers());
  CHECK(call(&Stub::Lease).batch().id().first_game() == 0);
}

TEST_CASE_METHOD(Served, "Games of another run, or that nobody asked for, are not stored") {
  v1::ReportRequest report = lease_and_play();
  SECTION("run") { report.mutable_batch()->set_run_key(scheduler.key() + 1); }
  SECTION("number") { report.mutable_batch()->set_first_game(4); }
  call(&Stub::Report, report);
  CHECK(status.ok());
  CHECK(store.batches(1).empty());
}

TEST_CASE_METHOD(Served, "A malformed report is refused whole") {
  v1::ReportRequest report = lease_and_play();
  v1::PlayedGame& game = *report.mutable_games(1);
  SECTION("result") { game.clear_result(); }
  SECTION("scores") { game.add_scores(0); }
  SECTION("score") { game.set_scores(0, 40'000); }
  SECTION("moves") { game.mutable_moves()->front() = '\n'; }
  SECTION("ending") { game.set_ending("<b>"); }
  SECTION("half a pair") { report.mutable_games()->RemoveLast(); }
  SECTION("number") { report.mutable_batch()->set_first_game(-2); }
  call(&Stub::Report, report);
  CHECK(status.error_code() == grpc::StatusCode::INVALID_ARGUMENT);
  CHECK(store.batches(1).empty());
}

TEST_CASE_METHOD(Served, "A worker that would play other games is refused with the reason") {
  std::string reason;
  SECTION("protocol") {
    worker.set_protocol_version(99);
    reason = "protocol version 99";
  }
  SECTION("signature") {
    (*worker.mutable_engine_signatures())["loa"] = 1;
    reason = "signature 0000000000000001";
  }
  SECTION("game") {
    worker.clear_engine_signatures();
    reason = "cannot play loa";
  }
  CHECK_FALSE(call(&Stub::Lease).has_batch());
  CHECK(status.error_code() == grpc::StatusCode::FAILED_PRECONDITION);
  CHECK_THAT(status.error_message(), says(reason));
}

TEST_CASE_METHOD(Served, "Every call needs the token") {
  authorization = GENERATE("Bearer secreT", "Bearer secre", "secret");
  call(&Stub::Lease);
  CHECK(status.error_code() == grpc::StatusCode::UNAUTHENTICATED);
  call(&Stub::Renew);
  CHECK(status.error_code() == grpc::StatusCode::UNAUTHENTICATED);
  call(&Stub::Report);
  CHECK(status.error_code() == grpc::StatusCode::UNAUTHENTICATED);
  call(&Stub::Leave);
  CHECK(status.error_code() == grpc::StatusCode::UNAUTHENTICATED);
}

}  // namespace
}  // namespace spar
