#pragma once

#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace spar {

// A TCP port, on every address of a host. gRPC could listen by itself, but it never shows a
// connection's socket, which is what tells whose the connection is.
class Listener {
 public:
  // Port 0 takes any free one, and 0.0.0.0 and [::] both mean every address of either kind.
  // Throws InputError if it cannot listen there.
  Listener(const std::string& host, int port);
  ~Listener() { close(); }
  Listener(const Listener&) = delete;
  Listener(Listener&&) = delete;
  Listener& operator=(const Listener&) = delete;
  Listener& operator=(Listener&&) = delete;

  [[nodiscard]] int port() const { return port_; }

  // From now until close(), other threads give `take` each new connection, as a non-blocking
  // socket.
  void start(const std::function<void(int connection)>& take);
  void close();

 private:
  int port_;
  std::vector<int> sockets_;
  std::vector<std::jthread> threads_;
};

}  // namespace spar
