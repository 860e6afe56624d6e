#include "cli/network.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/core.h>

#include "engine/input/text_file.h"
#include "engine/input/words.h"

namespace spar {
namespace {

Address parse_address(std::string_view flag, std::string_view text, int lowest_port) {
  const std::size_t colon = text.rfind(':');
  const std::string host = lower_case(text.substr(0, colon));
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  const std::size_t stray = host.find_first_not_of(
      bracketed ? "[]:.0123456789abcdef" : "abcdefghijklmnopqrstuvwxyz0123456789.-_");
  if (colon == std::string_view::npos || host.empty() || stray != std::string::npos) {
    throw InputError(
        fmt::format("{} takes HOST:PORT, as in 127.0.0.1:7727, not {}", flag, quote(text)));
  }
  const std::string what = fmt::format("the port of {}", flag);
  return {
      .host = host == "localhost" ? "127.0.0.1" : host,
      .port = static_cast<int>(parse_integer(what, text.substr(colon + 1), lowest_port, 65535))};
}

bool is_loopback(const std::string& host) {
  std::array<unsigned char, 4> bytes{};
  return host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), bytes.data()) == 1 && bytes[0] == 127);
}

// The message never shows the token.
std::string checked_token(std::string_view text, const std::string& source) {
  const std::string_view token = trim(text);
  if (token.empty() || token.size() > 1000 ||
      !std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; })) {
    throw InputError({source}, "a token is one word of 1 to 1000 ASCII characters");
  }
  return std::string(token);
}

}  // namespace

Address listen_address(std::string_view text) {
  Address address = parse_address("--listen", text, 0);
  if (!is_loopback(address.host)) {
    throw InputError(fmt::format(
        "--listen takes only a loopback address, such as 127.0.0.1:{}; other machines can reach "
        "it through an SSH tunnel",
        address.port));
  }
  return address;
}

Address connect_address(std::string_view text) { return parse_address("--connect", text, 1); }

std::string read_token(const Arguments& arguments) {
  if (arguments.has(kTokenOption.name)) {
    const std::string file = arguments.text(kTokenOption.name);
    return checked_token(read_text(file, 1 << 16), file);
  }
  const char* token = std::getenv("SPAR_TOKEN");  // NOLINT(concurrency-mt-unsafe): never written.
  return token == nullptr || *token == '\0' ? "" : checked_token(token, "SPAR_TOKEN");
}

}  // namespace spar
