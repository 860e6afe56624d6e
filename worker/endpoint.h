// How workers and commands reach a coordinator.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace grpc {
class Channel;
class ClientContext;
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
  // With a connection of its own.
  [[nodiscard]] std::shared_ptr<grpc::Channel> open(const std::string& at) const;
  // gRPC's reason why a call got no answer, with a hint where it gives none.
  [[nodiscard]] std::string explained(const std::string& reason) const;
  void sign(grpc::ClientContext& context) const;
};

}  // namespace spar
