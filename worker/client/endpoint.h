// How workers and commands reach a coordinator.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace grpc {
class Channel;
class ClientContext;
class Status;
}  // namespace grpc

namespace spar {

struct Endpoint {
  std::string address;                 // As HOST:PORT, or else
  std::filesystem::path address_file;  // a file that holds that, and may change.
  std::string token;
  bool uses_tls = false;
  std::string authorities;  // The certificates to trust, in PEM; empty for the system's.

  // Empty while there is no file yet. Throws InputError if it holds anything else.
  [[nodiscard]] std::string current_address() const;
  // The channel shares its connection with no other.
  [[nodiscard]] std::shared_ptr<grpc::Channel> open(const std::string& at) const;
  // Throws std::runtime_error if gRPC's reason why a call got no answer is a mismatch of TLS, which
  // no retry can mend.
  void check_tls(const std::string& at, const std::string& reason) const;
  void sign(grpc::ClientContext& context) const;
};

// Whether the coordinator dropped the call for want of memory or threads, so that it may be made
// again.
bool is_overload(const grpc::Status& status);

}  // namespace spar
