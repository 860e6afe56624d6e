// The flags that say where a coordinator is and who may talk to it. All throw InputError.
#pragma once

#include <string>
#include <string_view>

#include "cli/command.h"

namespace spar {

inline constexpr Option kTokenOption{
    .name = "--token-file",
    .value = "FILE",
    .help = "holds the token that workers must show (default: $SPAR_TOKEN, or none)"};

struct Address {
  std::string host;  // An IPv6 address is in brackets.
  int port = 0;
};

// Only loopback is allowed. Port 0 stands for any free port.
Address listen_address(std::string_view text);
Address connect_address(std::string_view text);

// Empty if none is set.
std::string read_token(const Arguments& arguments);

}  // namespace spar
