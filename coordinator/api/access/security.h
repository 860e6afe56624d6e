#pragma once

#include <optional>

#include "coordinator/api/access/tls.h"
#include "coordinator/api/access/tokens.h"

namespace spar {

// What protects a coordinator's ports.
struct Security {
  Tokens tokens;
  std::optional<TlsIdentity> tls;
};

}  // namespace spar
