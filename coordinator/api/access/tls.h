#pragma once

#include <string>

struct ssl_ctx_st;  // NOLINT(readability-identifier-naming): OpenSSL's.

namespace spar {

// In PEM.
struct TlsIdentity {
  std::string certificate;  // With any chain after it.
  std::string key;
};

// Both throw InputError unless it is a certificate with its key.
void use_identity(ssl_ctx_st& context, const TlsIdentity& identity);
void check_identity(const TlsIdentity& identity);

}  // namespace spar
