#include "worker/client/address.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/loopback.h"
#include "engine/base/words.h"

namespace spar {

Address Address::read(std::string_view what, std::string_view text, int lowest_port) {
  const std::size_t colon = text.rfind(':');
  const std::string host = lower_case(text.substr(0, colon));
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  const std::size_t stray = host.find_first_not_of(
      bracketed ? "[]:.0123456789abcdef" : "abcdefghijklmnopqrstuvwxyz0123456789.-_");
  if (colon == std::string_view::npos || host.empty() || stray != std::string::npos) {
    const bool is_port = !text.empty() && text.size() <= 5 && std::ranges::all_of(text, is_digit);
    const std::string_view port = is_port ? text : "7727";
    throw InputError(
        fmt::format("{} takes HOST:PORT, as in 127.0.0.1:{}, not {}", what, port, quote(text)));
  }
  return {.host = host == "localhost" ? "127.0.0.1" : host,
          .port = static_cast<int>(parse_integer(fmt::format("the port of {}", what),
                                                 text.substr(colon + 1), lowest_port, 65535))};
}

std::string Address::text() const { return fmt::format("{}:{}", host, port); }

bool Address::is_loopback() const { return is_loopback_address(host); }

std::string host_name() {
  std::array<char, 65> name{};
  gethostname(name.data(), name.size() - 1);
  return is_plain_text(name.data()) ? name.data() : "host";
}

}  // namespace spar
