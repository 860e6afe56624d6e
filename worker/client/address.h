#pragma once

#include <string>
#include <string_view>

namespace spar {

struct Address {
  std::string host;  // An IPv6 address is in brackets.
  int port = 0;

  // From HOST:PORT. `what` names the text in messages. Throws InputError.
  static Address read(std::string_view what, std::string_view text, int lowest_port = 1);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_loopback() const;
};

// Of this machine.
std::string host_name();

}  // namespace spar
