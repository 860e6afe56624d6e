#pragma once

#include <optional>

#include "coordinator/service/tls.h"
#include "coordinator/service/tokens.h"

namespace spar {

// What protects a coordinator's ports.
struct Guard {
  Tokens tokens;
  std::optional<TlsIdentity> tls;
};

}  // namespace spar
