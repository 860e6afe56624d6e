#pragma once

#include <stdexcept>
#include <string>

#include <grpcpp/support/status.h>

namespace spar {

// A call that fails, and has changed nothing.
class RpcError : public std::runtime_error {
 public:
  RpcError(grpc::StatusCode code, const std::string& why) : std::runtime_error(why), code_(code) {}

  [[nodiscard]] grpc::Status status() const { return {code_, what()}; }

 private:
  grpc::StatusCode code_;
};

}  // namespace spar
