#include "coordinator/api/http/http_stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace spar {
namespace {

constexpr std::chrono::seconds kTransferTime(5);
constexpr std::chrono::seconds kIdleTime(1);

BIO* bio_over(int connection, SSL_CTX* tls) {
  fcntl(connection, F_SETFL, O_NONBLOCK);  // NOLINT(*-vararg)
  BIO* plain = BIO_new_socket(connection, BIO_CLOSE);
  return tls == nullptr ? plain : BIO_push(BIO_new_ssl(tls, 0), plain);
}

}  // namespace

HttpStream::HttpStream(int connection, SSL_CTX* tls, std::size_t most_bytes)
    : connection_(connection),
      bio_(bio_over(connection, tls), BIO_free_all),
      bytes_left_(most_bytes),
      read_deadline_(steady_now() + kTransferTime) {}

bool HttpStream::await(short events, Instant deadline) const {
  pollfd watched{.fd = connection_, .events = events};
  while (true) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_now());
    if (left.count() <= 0) return false;
    const int ready = poll(&watched, 1, static_cast<int>(left.count()));
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

template <class Transfer>
int HttpStream::transfer(const Transfer& attempt, Instant deadline) {
  while (true) {
    ERR_clear_error();
    const int moved = attempt();
    if (moved > 0 || !BIO_should_retry(bio_.get())) return moved;
    if (!await(BIO_should_write(bio_.get()) ? POLLOUT : POLLIN, deadline)) return -1;
  }
}

bool HttpStream::await_request() const { return await(POLLIN, steady_now() + kIdleTime); }

ssize_t HttpStream::read(char* data, std::size_t size) {
  if (unread_.empty()) {
    if (bytes_left_ == 0) return -1;
    const int most = static_cast<int>(std::min(buffer_.size(), bytes_left_));
    const int got =
        transfer([&] { return BIO_read(bio_.get(), buffer_.data(), most); }, read_deadline_);
    if (got <= 0) return got;
    bytes_left_ -= got;
    unread_ = std::span(buffer_).first(got);
  }
  const std::size_t given = std::min(size, unread_.size());
  std::ranges::copy(unread_.first(given), data);
  unread_ = unread_.subspan(given);
  return static_cast<ssize_t>(given);
}

ssize_t HttpStream::write(const char* data, std::size_t size) {
  const int most = static_cast<int>(std::min<std::size_t>(size, 1 << 14));
  return transfer([&] { return BIO_write(bio_.get(), data, most); }, steady_now() + kTransferTime);
}

// A lingering close. Closing with bytes unread resets the connection, and a caller that is still
// sending would never see its refusal. So more bytes are read and dropped.
void HttpStream::finish() {
  constexpr ssize_t kMostDropped = 8 << 20;
  BIO_ssl_shutdown(bio_.get());
  shutdown(connection_, SHUT_WR);
  const Instant deadline = steady_now() + kIdleTime;
  for (ssize_t dropped = 0; dropped < kMostDropped && await(POLLIN, deadline);) {
    const ssize_t got = recv(connection_, buffer_.data(), buffer_.size(), 0);
    if (got <= 0) return;
    dropped += got;
  }
}

}  // namespace spar
