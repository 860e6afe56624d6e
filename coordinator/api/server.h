#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "coordinator/api/grpc/listener.h"
#include "coordinator/api/http/web_server.h"
#include "coordinator/coordinator.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

class Dispatcher;
class GrpcServer;
class WorkerCalls;

struct ServerOptions {
  struct Port {
    std::string host = "127.0.0.1";
    int number = 0;  // 0 takes any free one.
  };

  Port grpc;
  std::optional<Port> web;
  Security security;
  CoordinatorOptions coordinator;
  // The arbiter, which plays the few games that the coordinator must see for itself.
  std::function<v1::ReportRequest(const v1::Batch&, const std::atomic<bool>& stop)> play;
};

// A coordinator behind its ports: gRPC with health and reflection, and perhaps HTTP. Whichever
// thread calls serve() is the queue's.
class Server {
 public:
  // Takes its ports, and then its store. Throws InputError only before it has changed that.
  explicit Server(ServerOptions options);
  ~Server();

  [[nodiscard]] const ServerOptions& options() const { return options_; }
  [[nodiscard]] Coordinator& coordinator() { return coordinator_; }
  [[nodiscard]] int port() const { return listener_.port(); }
  [[nodiscard]] const WebServer* web() const { return web_.get(); }

  // For a worker in this process: HOST:PORT on loopback and without TLS, and a token to play with.
  [[nodiscard]] std::string own_address() const;
  [[nodiscard]] const std::string& own_token() const { return own_token_; }

  // Answers the calls that have arrived, waiting up to `patience` for the first.
  void serve(Duration patience);

 private:
  [[nodiscard]] GrpcServer& server_for(int connection) const;
  void arbitrate(Instant now);

  ServerOptions options_;
  std::string own_token_;
  Listener listener_;
  std::unique_ptr<WebServer> web_;
  Coordinator coordinator_;
  std::unique_ptr<Dispatcher> dispatcher_;
  std::unique_ptr<WorkerCalls> calls_;
  std::future<v1::ReportRequest> arbitration_;
  std::unique_ptr<GrpcServer> for_anyone_;
  std::unique_ptr<GrpcServer> for_own_user_;  // Null if the owner has a token.
  std::optional<Listener> own_listener_;
};

}  // namespace spar
