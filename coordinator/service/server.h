#pragma once

#include <memory>
#include <string>
#include <vector>

#include "coordinator/service/guard.h"
#include "engine/external/listed_engine.h"
#include "engine/time.h"

namespace grpc {
class Server;
class Service;
}  // namespace grpc

namespace spar {

class Desk;
class Dispatcher;
class Inbox;

struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 0;  // 0 takes any free one.
  Guard guard;
  std::string store_path;
  EngineList listed;  // This machine's --engines file.
};

// The gRPC endpoint, with health and reflection. It takes calls from the moment it is made, and
// answers them in serve(), on the caller's thread; so queue, runs and store need no locks.
class Server {
 public:
  // Throws InputError if it cannot listen there.
  explicit Server(ServerOptions options);
  ~Server();
  Server(const Server&) = delete;
  Server(Server&&) = delete;
  Server& operator=(const Server&) = delete;
  Server& operator=(Server&&) = delete;

  [[nodiscard]] const ServerOptions& options() const { return options_; }
  [[nodiscard]] int port() const { return options_.port; }
  // HOST:PORT on loopback and without TLS, for a worker in this process.
  [[nodiscard]] const std::string& own_address() const { return own_address_; }
  [[nodiscard]] Inbox& inbox() { return *inbox_; }

  // Answers the calls that have arrived, waiting up to `patience` for the first.
  void serve(Dispatcher& dispatcher, Duration patience);
  // Ends all calls. The store may close only after this, as they have connections to it.
  void close();

 private:
  ServerOptions options_;
  std::unique_ptr<Inbox> inbox_;
  std::unique_ptr<Desk> desk_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
  std::string own_address_;
};

}  // namespace spar
