#pragma once

#include <arpa/inet.h>

#include <array>
#include <string>

namespace spar {

// For an address, not a name. One of IPv6 is in brackets.
inline bool is_loopback_address(const std::string& host) {
  std::array<unsigned char, 4> bytes{};
  return host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), bytes.data()) == 1 && bytes[0] == 127);
}

}  // namespace spar
