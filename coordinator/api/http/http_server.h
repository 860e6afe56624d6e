#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "coordinator/api/access/tls.h"
#include "coordinator/api/http/httplib.h"

namespace spar {

// cpp-httplib's server, with bounds on what a caller can make it hold: the library limits neither
// a chunked or compressed body, nor a line, nor the number of headers. A connection carries one
// request, since an idle one would hold one of its few threads.
class HttpServer final : public httplib::Server {
 public:
  // With its headers, and the framing of its chunks.
  static constexpr std::size_t kLargestRequest = 128 << 10;

  explicit HttpServer(const std::optional<TlsIdentity>& tls);

  static bool came_from_own_user(const httplib::Request& request);

 private:
  bool process_and_close_socket(socket_t connection) override;

  std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> tls_;
};

}  // namespace spar
