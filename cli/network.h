// The flags that say where a coordinator is and who may talk to it. All throw InputError.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "coordinator/service/guard.h"
#include "worker/address.h"
#include "worker/endpoint.h"

namespace spar {

inline constexpr Option kTokenOption{.name = "--token-file",
                                     .value = "FILE",
                                     .help = "holds the token (default: $SPAR_TOKEN, or none)"};

inline constexpr Option kWebOption{
    .name = "--web", .value = "HOST:PORT", .help = "where to serve the dashboard and metrics"};
inline constexpr Option kCertificateOption{
    .name = "--tls-cert", .value = "FILE", .help = "use TLS with this certificate"};
inline constexpr Option kKeyOption{.name = "--tls-key", .value = "FILE", .help = "and this key"};

// Empty if none is set.
std::string read_token(const Arguments& arguments);

// For a caller.
std::vector<Option> connect_options();
bool names_a_coordinator(const Arguments& arguments);
Endpoint endpoint_of(const Arguments& arguments);

// For a coordinator. `token` is the owner's: its file may be a pipe, which can be read only once.
std::vector<Option> listen_options();
Guard guard_of(const Arguments& arguments, const std::string& token);
// An address off loopback needs a token, and port 0 stands for any free port.
Address listen_address(const Arguments& arguments, std::string_view flag, std::string_view usual,
                       const Guard& guard);

// How other machines reach what listens there.
Address public_address(Address listening);

}  // namespace spar
