// The coordinator as a worker meets it, over real gRPC on loopback.
#include <arpa/inet.h>
#include <unistd.h>

#include <future>

#include <grpcpp/create_channel.h>
#include <grpcpp/create_channel_posix.h>
#include <grpcpp/generic/generic_stub.h>
#include <sys/fsuid.h>

#include "coordinator/api/grpc/dispatcher.h"
#include "coordinator/api/server.h"
#include "coordinator/store/start_run.h"
#include "engine/search/self_play.h"
#include "proto/protocol_version.h"
#include "spar/v1/coordinator.grpc.pb.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"
#include "worker/client/endpoint.h"
#include "worker/tasks/play_batch.h"

namespace spar {
namespace {

using Stub = v1::Coordinator::Stub;

struct Served {
  Served() {
    coordinator.play_only(start_run(store, config).row, config);
    finish_jobs();
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    channel = grpc::CreateCustomChannel(server.own_address(), grpc::InsecureChannelCredentials(),
                                        arguments);
    stub = v1::Coordinator::NewStub(channel);
    worker.set_id(1);
    worker.set_protocol_version(kProtocolVersion);
    (*worker.mutable_engine_signatures())["loa"] = engine_signature(*config.game);
  }

  void finish_jobs() {
    while (coordinator.jobs().run_next()) server.serve({});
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
      server.serve(std::chrono::milliseconds(1));
    }
    status = answer.get();
    return response;
  }

  v1::ReportRequest lease_and_play() {
    const std::atomic<bool> never = false;
    return play_built_in(call(&Stub::Lease).batch(), steady_now, never);
  }

  Scratch scratch;
  Config config =
      config_from("game: loa\nlimit: {nodes: 20}\nplayers: [{}, {}]\nmatch: {games: 4}", "match");
  Server server{
      {.security = {.tokens = Tokens({{"secret"}}, {"hand"})},
       .coordinator = {
           .store_path = scratch.path("db"), .trust = {.audit_share = 0}, .job_threads = 0}}};
  Coordinator& coordinator = server.coordinator();
  Store& store = coordinator.store();
  std::shared_ptr<grpc::Channel> channel;
  std::unique_ptr<Stub> stub;
  v1::Worker worker;
  std::string authorization = "Bearer hand";
  grpc::Status status;
};

TEST_CASE_METHOD(Served, "A report is on disk when it is acknowledged, and counts once") {
  const v1::ReportRequest report = lease_and_play();
  for (int times = 0; times < 2; ++times) {
    call(&Stub::Report, report);
    CHECK(status.ok());
    CHECK(stored_ranges(Store(scratch.path("db"), Store::Access::kRead)) ==
          std::vector<Range>{{0, 2}});
  }
  v1::RenewRequest renewal;
  *renewal.add_batches()->mutable_batch() = report.batch();
  CHECK(call(&Stub::Renew, renewal).unwanted_size() == 1);

  call(&Stub::Report, lease_and_play());
  CHECK(call(&Stub::Lease).dismissed());
  CHECK(call(&Stub::Renew).dismissed());
}

TEST_CASE_METHOD(Served, "A report for a run that is being loaded waits, and is then stored") {
  v1::ReportRequest report = lease_and_play();
  *report.mutable_worker() = worker;
  coordinator.queue().add(store.runs().at(0), config);

  grpc::ClientContext context;
  context.AddMetadata("authorization", authorization);
  v1::ReportResponse response;
  auto answer = std::async([&] { return stub->Report(&context, report, &response); });
  for (int turn = 0; turn < 20; ++turn) server.serve(std::chrono::milliseconds(5));
  CHECK_FALSE(is_ready(answer));

  finish_jobs();
  while (!is_ready(answer)) server.serve(std::chrono::milliseconds(1));
  CHECK(answer.get().ok());
  CHECK(stored_ranges(store) == std::vector<Range>{{0, 2}});
}

TEST_CASE_METHOD(Served, "A worker that leaves hands its games back") {
  call(&Stub::Lease);
  CHECK(coordinator.workers().cores() == 1);
  call(&Stub::Leave);
  CHECK(coordinator.workers().cores() == 0);
  CHECK(call(&Stub::Lease).batch().id().first_game() == 0);
}

TEST_CASE_METHOD(Served, "Games of another run, or that nobody asked for, are not stored") {
  v1::ReportRequest report = lease_and_play();
  SECTION("run") { report.mutable_batch()->set_run_key(report.batch().run_key() + 1); }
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
  call(&Stub::Fetch);
  CHECK(status.error_code() == grpc::StatusCode::UNAUTHENTICATED);
}

// Any bytes to any method, with no token. Nothing serves meanwhile, so the answer is gRPC's own.
std::pair<grpc::Status, std::string> raw_call(const std::shared_ptr<grpc::Channel>& channel,
                                              const std::string& method, const std::string& bytes) {
  const grpc::Slice slice(bytes);
  const grpc::ByteBuffer request(&slice, 1);
  grpc::ByteBuffer response;
  grpc::ClientContext context;
  grpc::CompletionQueue done;
  grpc::Status status;
  grpc::GenericStub stub(channel);
  const auto reader = stub.PrepareUnaryCall(&context, method, request, &done);
  reader->StartCall();
  reader->Finish(&response, &status, &done);
  void* tag = nullptr;
  bool is_ok = false;
  done.Next(&tag, &is_ok);
  grpc::Slice whole;
  static_cast<void>(response.DumpToSingleSlice(&whole));
  return {status, std::string(whole.begin(), whole.end())};
}

TEST_CASE_METHOD(Served,
                 "Oversized and unreadable messages are refused before they reach the queue") {
  const std::string report = "/spar.v1.Coordinator/Report";
  CHECK(raw_call(channel, report, std::string(5 << 20, 'x')).first.error_code() ==
        grpc::StatusCode::RESOURCE_EXHAUSTED);
  CHECK_FALSE(raw_call(channel, report, "\xff\xff\xff").first.ok());
  CHECK(call(&Stub::Lease).has_batch());
}

TEST_CASE_METHOD(Served, "Health and reflection answer a caller that lacks the token") {
  // Field 1, `status`, is SERVING.
  CHECK(raw_call(channel, "/grpc.health.v1.Health/Check", "").second == "\x08\x01");
  // Field 7 asks for the list of services.
  CHECK_THAT(raw_call(channel, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
                      "\x3a\x01*")
                 .second,
             says("spar.v1.Coordinator") && says("spar.v1.Runs"));
}

TEST_CASE("Where no token is set, reflection is for the user who started the coordinator") {
  const Scratch scratch;
  const Server server({.coordinator = {.store_path = scratch.path("db")}});
  const auto ask = [&](const std::string& method, const std::string& bytes) {
    return raw_call(Endpoint().open(server.own_address()), method, bytes);
  };
  const std::string reflection = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  CHECK_THAT(ask(reflection, "\x3a\x01*").second, says("spar.v1.Runs"));

  // A socket belongs to the user who made it. Only root can make one as another.
  if (geteuid() != 0) return;
  const sockaddr_in to{.sin_family = AF_INET,
                       .sin_port = htons(static_cast<in_port_t>(server.port())),
                       .sin_addr = {htonl(INADDR_LOOPBACK)}};
  setfsuid(61'234);
  const int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  setfsuid(0);
  // NOLINTNEXTLINE(*-reinterpret-cast)
  REQUIRE((connect(line, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0 ||
           errno == EINPROGRESS));
  const auto channel = grpc::CreateInsecureChannelFromFd("other-user", line);
  const grpc::Status refused = raw_call(channel, reflection, "\x3a\x01*").first;
  CHECK(refused.error_code() == grpc::StatusCode::UNAUTHENTICATED);
  CHECK_THAT(refused.error_message(), says("only the user who started"));
  CHECK(raw_call(channel, "/grpc.health.v1.Health/Check", "").second == "\x08\x01");
}

}  // namespace
}  // namespace spar
