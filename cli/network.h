// The flags that say where a coordinator is and who may talk to it. All throw InputError.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "coordinator/service/server.h"
#include "worker/endpoint.h"

namespace spar {

inline constexpr Option kTokenOption{.name = "--token-file",
                                     .value = "FILE",
                                     .help = "holds the token (default: $SPAR_TOKEN, or none)"};

// Empty if none is set.
std::string read_token(const Arguments& arguments);

// For a caller.
std::vector<Option> connect_options();
bool names_a_coordinator(const Arguments& arguments);
Endpoint endpoint_of(const Arguments& arguments);

// For a coordinator. An address off loopback needs a token, and port 0 stands for any free port.
std::vector<Option> listen_options();
Address listen_address(const Arguments& arguments, std::string_view flag, std::string_view usual);
ServerOptions server_options(const Arguments& arguments, std::string_view usual_address);

// How other machines reach what listens there.
Address public_address(Address listening);

}  // namespace spar
