#include "coordinator/api/grpc/listener.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <memory>
#include <stop_token>
#include <string_view>

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/tcp.h>

#include "engine/base/input_error.h"

namespace spar {
namespace {

// The port is at the same place in the addresses of IPv4 and IPv6.
in_port_t& port_in(const addrinfo& address) {
  return reinterpret_cast<sockaddr_in*>(address.ai_addr)->sin_port;  // NOLINT(*-reinterpret-cast)
}

// Puts the port that it got in `address`. Returns -1, with errno, if it fails.
int listen_at(addrinfo& address) {
  const int listening = socket(address.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (listening < 0) return -1;
  const auto set = [&](int level, int option, int value) {
    setsockopt(listening, level, option, &value, sizeof value);
  };
  set(SOL_SOCKET, SO_REUSEADDR, 1);
  if (address.ai_family == AF_INET6) set(IPPROTO_IPV6, IPV6_V6ONLY, 1);
  // Connections inherit these two, which are what gRPC would set.
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, 20'000);
  if (bind(listening, address.ai_addr, address.ai_addrlen) == 0 &&
      listen(listening, SOMAXCONN) == 0 &&
      getsockname(listening, address.ai_addr, &address.ai_addrlen) == 0)
    return listening;
  const int cause = errno;
  close(listening);
  errno = cause;
  return -1;
}

}  // namespace

Listener::Listener(const std::string& host, int port) : port_(port) {
  const auto failure = [&](std::string_view why) {
    return InputError(fmt::format("cannot listen on {}:{}; {}", host, port, why));
  };
  const std::string bare = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
  const char* name = bare == "0.0.0.0" || bare == "::" ? nullptr : bare.c_str();
  const addrinfo hints{.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(name, "0", &hints, &found); error != 0)
    throw failure(gai_strerror(error));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, freeaddrinfo);

  // Some may be of a kind that this machine lacks.
  int cause = 0;
  for (addrinfo* address = found; address != nullptr; address = address->ai_next) {
    port_in(*address) = htons(static_cast<in_port_t>(port_));
    if (const int listening = listen_at(*address); listening >= 0) {
      sockets_.push_back(listening);
      port_ = ntohs(port_in(*address));
    } else if (cause = errno; cause == EADDRINUSE && sockets_.empty()) {
      throw failure("is the port in use?");
    }
  }
  if (sockets_.empty()) throw failure(std::generic_category().message(cause));
}

void Listener::start(const std::function<void(int)>& take) {
  for (const int listening : sockets_) {
    threads_.emplace_back([listening, take](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        const int connection = accept4(listening, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (connection >= 0) {
          take(connection);
        } else if (!stop.stop_requested()) {
          // Descriptors may have run out.
          std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
      }
    });
  }
}

void Listener::close() {
  for (std::jthread& thread : threads_) thread.request_stop();
  // This is what ends a wait in accept4().
  for (const int listening : sockets_) shutdown(listening, SHUT_RDWR);
  threads_.clear();
  for (const int listening : sockets_) ::close(listening);
  sockets_.clear();
}

}  // namespace spar
