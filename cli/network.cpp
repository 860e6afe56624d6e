#include "cli/network.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include <spdlog/spdlog.h>

#include "engine/input/input_error.h"
#include "engine/input/text_file.h"
#include "engine/input/words.h"

namespace spar {
namespace {

constexpr std::size_t kLargestSecret = 1 << 20;

// From the file that `flag` names, or else from `variable`. No message shows a token.
std::vector<std::string> read_tokens(const Arguments& arguments, std::string_view flag,
                                     const char* variable) {
  const char* found = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): never written.
  const std::string set = found != nullptr ? found : "";
  if (!arguments.has(flag) && set.empty()) return {};
  const std::string source = arguments.text(flag, variable);
  const std::string text = arguments.has(flag) ? read_text(source, kLargestSecret) : set;
  std::vector<std::string> tokens;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty() && !(arguments.has(flag) && trim(line).starts_with('#')))
      tokens.emplace_back(trim(line));
  }
  const auto is_token = [](const std::string& token) {
    return token.size() <= 1000 &&
           lower_case(token).find_first_of("abcdefghijklmnopqrstuvwxyz0123456789") !=
               std::string::npos &&
           std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; });
  };
  if (tokens.empty() || !std::ranges::all_of(tokens, is_token) ||
      (flag == kTokenOption.name && tokens.size() > 1))
    throw InputError({source},
                     "a token is one word of 1 to 1000 ASCII characters, with a letter or digit");
  return tokens;
}

Tokens tokens_of(const Arguments& arguments, const std::string& owner) {
  const auto workers = read_tokens(arguments, "--worker-token-file", "SPAR_WORKER_TOKEN");
  if (!workers.empty() && owner.empty())
    throw InputError(
        "with a workers' token, the owner needs one too; set SPAR_TOKEN or --token-file");
  if (std::ranges::count(workers, owner) > 0)
    throw InputError("a workers' token must differ from the owner's");
  return {owner, workers};
}

std::optional<TlsIdentity> identity_of(const Arguments& arguments) {
  if (arguments.has("--tls-cert") != arguments.has("--tls-key"))
    throw InputError("--tls-cert and --tls-key go together");
  if (!arguments.has("--tls-cert")) return std::nullopt;
  TlsIdentity identity{.certificate = read_text(arguments.text("--tls-cert"), kLargestSecret),
                       .key = read_text(arguments.text("--tls-key"), kLargestSecret)};
  check_identity(identity);
  return identity;
}

}  // namespace

std::string read_token(const Arguments& arguments) {
  const auto tokens = read_tokens(arguments, kTokenOption.name, "SPAR_TOKEN");
  return tokens.empty() ? "" : tokens[0];
}

std::vector<Option> connect_options() {
  return {{.name = "--connect", .value = "HOST:PORT", .help = "the coordinator's --listen address"},
          {.name = "--address-file",
           .value = "FILE",
           .help = "or a file that holds it, as the coordinator writes it"},
          kTokenOption,
          {.name = "--tls", .help = "use TLS, and trust the system's authorities"},
          {.name = "--tls-ca", .value = "FILE", .help = "use TLS, and trust these certificates"}};
}

bool names_a_coordinator(const Arguments& arguments) {
  return arguments.has("--connect") || arguments.has("--address-file");
}

Endpoint endpoint_of(const Arguments& arguments) {
  if (arguments.has("--connect") == arguments.has("--address-file"))
    throw InputError(
        "name the coordinator with one of --connect HOST:PORT and --address-file FILE");
  Endpoint endpoint{.address = arguments.text("--connect"),
                    .address_file = arguments.text("--address-file"),
                    .token = read_token(arguments),
                    .uses_tls = arguments.has("--tls") || arguments.has("--tls-ca")};
  if (std::error_code ignored; is_directory(endpoint.address_file, ignored))
    throw InputError({endpoint.address_file.string()}, "an address file cannot be a folder");
  if (endpoint.address_file.empty()) {
    const Address address = Address::read("--connect", endpoint.address);
    // A certificate is for the name as it was written.
    if (!endpoint.uses_tls) endpoint.address = address.text();
  }
  if (arguments.has("--tls-ca")) {
    const std::string file = arguments.text("--tls-ca");
    endpoint.authorities = read_text(file, kLargestSecret);
    if (endpoint.authorities.find("-----BEGIN CERTIFICATE-----") == std::string::npos)
      throw InputError({file}, "this holds no certificate in PEM");
  }
  return endpoint;
}

std::vector<Option> listen_options() {
  return {
      {.name = "--listen",
       .value = "HOST:PORT",
       .help = "where workers join; off loopback it needs a token"},
      kWebOption,
      {.name = "--address-file",
       .value = "FILE",
       .help = "write the address here, for workers to find"},
      kTokenOption,
      {.name = "--worker-token-file",
       .value = "FILE",
       .help = "holds tokens that can only play, one a line (default: $SPAR_WORKER_TOKEN)"},
      kCertificateOption,
      kKeyOption,
  };
}

Guard guard_of(const Arguments& arguments, const std::string& token) {
  return {.tokens = tokens_of(arguments, token), .tls = identity_of(arguments)};
}

Address listen_address(const Arguments& arguments, std::string_view flag, std::string_view usual,
                       const Guard& guard) {
  Address address = Address::read(flag, arguments.text(flag, usual), 0);
  if (address.is_loopback()) return address;
  if (!guard.tokens.are_set()) {
    throw InputError(
        fmt::format("{} {} is not on loopback, so it needs a token; set SPAR_TOKEN or --token-file",
                    flag, address.text()));
  }
  if (!guard.tls)
    spdlog::warn("{} is without TLS, so anyone who can read the network can read the tokens", flag);
  return address;
}

Address public_address(Address listening) {
  if (listening.host != "0.0.0.0" && listening.host != "[::]") return listening;
  listening.host = host_name();
  return listening;
}

}  // namespace spar
