#pragma once

#include <memory>
#include <string>

#include "coordinator/schedule/scheduler.h"

namespace grpc {
class Server;
}

namespace spar {

class Desk;
class Inbox;

// The gRPC endpoint. It takes calls from the moment it is made, and answers them in serve(), on
// the caller's thread; so scheduler, run and store need no locks.
class Server {
 public:
  // Port 0 takes any free one. Throws InputError if it cannot listen there.
  Server(const std::string& host, int port, std::string token);
  ~Server();
  Server(const Server&) = delete;
  Server(Server&&) = delete;
  Server& operator=(const Server&) = delete;
  Server& operator=(Server&&) = delete;

  // As HOST:PORT.
  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] bool has_workers() const;

  // Answers the calls that have arrived, waiting up to `patience` for the first.
  void serve(Scheduler& scheduler, Duration patience);

 private:
  std::unique_ptr<Inbox> inbox_;
  std::unique_ptr<Desk> desk_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace spar
