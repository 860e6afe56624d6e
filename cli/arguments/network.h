// The flags that say where a coordinator is and who may talk to it. All throw InputError.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.h"
#include "coordinator/api/access/security.h"
#include "worker/client/address.h"
#include "worker/client/endpoint.h"

namespace spar {

// Of `spar serve`.
inline constexpr const char* kUsualAddress = "127.0.0.1:7727";

inline constexpr Option kTokenOption{.name = "--token-file",
                                     .value = "FILE",
                                     .help = "file with the token (default: $SPAR_TOKEN, or none)"};

inline constexpr Option kWebOption{
    .name = "--web", .value = "HOST:PORT", .help = "where to serve the dashboard and metrics"};
inline constexpr Option kCertificateOption{
    .name = "--tls-cert", .value = "FILE", .help = "use TLS with this certificate"};
inline constexpr Option kKeyOption{
    .name = "--tls-key", .value = "FILE", .help = "its private key (PEM)"};

// Empty if none is set.
std::string read_token(const Arguments& arguments);

// For a client.
std::vector<Option> connect_options();
// By a flag.
bool names_a_coordinator(const Arguments& arguments);
// Without such a flag it is $SPAR_CONNECT, or else the usual address, if this user listens there.
Endpoint endpoint_of(const Arguments& arguments);

// For a coordinator.
std::vector<Option> listen_options();
// Port 0 stands for any free port. Warns of an address off loopback without TLS.
Address listen_address(const Arguments& arguments, std::string_view flag, std::string_view usual);
// The file beside the store in which spar keeps a workers' token that it generated. Empty unless
// --listen is off loopback, and no workers' token is given.
std::string made_token_file(const Arguments& arguments);
// It makes that file, if need be. Call it once: a token's file may be a pipe.
Security security_of(const Arguments& arguments);

// Logs where a dashboard is, and perhaps its metrics.
void announce_dashboard(const Address& listening, bool uses_tls, bool has_metrics);
// The address for other machines to use: a wildcard host becomes this machine's name.
Address public_address(Address listening);

}  // namespace spar
