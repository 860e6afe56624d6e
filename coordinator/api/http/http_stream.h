#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "coordinator/api/http/httplib.h"
#include "engine/base/time.h"

namespace spar {

// One connection, as cpp-httplib reads and writes it. Reading fails after `most_bytes`, or after
// five seconds in all.
class HttpStream final : public httplib::Stream {
 public:
  // It owns the socket from now on. `tls` may be null.
  HttpStream(int connection, SSL_CTX* tls, std::size_t most_bytes);

  // False if the caller says nothing for a second, as on a browser's spare connections.
  [[nodiscard]] bool await_request() const;
  // Ends the answer, and gives the caller time to read it.
  void finish();

  ssize_t read(char* data, std::size_t size) override;
  ssize_t write(const char* data, std::size_t size) override;

  // These two do their own waiting.
  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool is_writable() const override { return true; }
  // Nothing uses the addresses.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  // The library would refuse a descriptor above FD_SETSIZE, as occurs with a thousand workers.
  [[nodiscard]] socket_t socket() const override { return INVALID_SOCKET; }

 private:
  [[nodiscard]] bool await(short events, Instant deadline) const;
  // Repeats a BIO_read or BIO_write until it moves some bytes, or fails.
  template <class Transfer>
  int transfer(const Transfer& attempt, Instant deadline);

  int connection_;
  std::unique_ptr<BIO, void (*)(BIO*)> bio_;
  std::size_t bytes_left_;
  Instant read_deadline_;
  // The library reads a byte at a time.
  std::array<char, 4096> buffer_{};
  std::span<char> unread_;
};

}  // namespace spar
