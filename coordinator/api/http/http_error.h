#pragma once

#include <stdexcept>
#include <string>

namespace spar {

// A request that fails, and has changed nothing.
struct HttpError : std::runtime_error {
  HttpError(int code, const std::string& why) : std::runtime_error(why), status(code) {}

  int status;
};

}  // namespace spar
