#include "cli/arguments/network.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/store_options.h"
#include "cli/arguments/token_list.h"
#include "coordinator/api/access/own_user.h"
#include "coordinator/store/store_files.h"
#include "engine/base/text_file.h"
#include "engine/base/words.h"

namespace spar {
namespace {

constexpr Option kWorkerTokenOption{
    .name = "--worker-token-file",
    .value = "FILE",
    .help = "file of workers' tokens, one per line (default: $SPAR_WORKER_TOKEN)"};
constexpr const char* kWorkerTokenVariable = "SPAR_WORKER_TOKEN";

// Puts a new token in the file, which only this user may read, unless it has one already. Throws
// InputError if it cannot, or if somebody else could know the token that is there.
void keep_worker_token(const std::string& file) {
  const auto unwritable = [&] {
    return InputError(
        {file}, "cannot keep the workers' token here: " + std::generic_category().message(errno));
  };
  // NOLINTNEXTLINE(*-vararg)
  const int made = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (made < 0 && errno != EEXIST) throw unwritable();
  if (made >= 0) close(made);

  struct stat facts = {};
  if (lstat(file.c_str(), &facts) != 0) throw unwritable();
  if (!S_ISREG(facts.st_mode) || facts.st_uid != geteuid() ||
      (facts.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw InputError({file},
                     "the workers' token is kept here, so this must be a plain file that is yours "
                     "alone (mode 600); remove it to get a new token, or give your own with "
                     "SPAR_WORKER_TOKEN or --worker-token-file");
  }
  if (facts.st_size == 0 && !(std::ofstream(file) << draw_token() << '\n' << std::flush))
    throw unwritable();
}

TokenList token_list(const Arguments& arguments, const Option& file, const char* variable) {
  return arguments.has(file.name) ? TokenList::of_file(arguments.text(file.name))
                                  : TokenList::of_variable(variable);
}

std::vector<std::string> worker_tokens(const Arguments& arguments) {
  const std::string file = made_token_file(arguments);
  if (file.empty()) return token_list(arguments, kWorkerTokenOption, kWorkerTokenVariable).all();
  keep_worker_token(file);
  return TokenList::of_file(file).all();
}

bool is_off_loopback(const Arguments& arguments, std::string_view flag) {
  return arguments.has(flag) && !Address::read(flag, arguments.text(flag), 0).is_loopback();
}

Tokens tokens_of(const Arguments& arguments) {
  const auto owners = token_list(arguments, kTokenOption, "SPAR_TOKEN").owners();
  if (is_off_loopback(arguments, kWebOption.name) && owners.empty()) {
    throw InputError(fmt::format(
        "--web {} is not on loopback, so it needs a token; set SPAR_TOKEN or --token-file",
        arguments.text(kWebOption.name)));
  }
  const auto workers = worker_tokens(arguments);
  if (std::ranges::find_first_of(owners, workers, {}, &OwnerToken::token) != owners.end())
    throw InputError("a workers' token must differ from the owner's");
  return {owners, workers};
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
  return token_list(arguments, kTokenOption, "SPAR_TOKEN").only();
}

std::vector<Option> connect_options() {
  return {{.name = "--connect",
           .value = "HOST:PORT",
           .help = "the coordinator's --listen address (or set $SPAR_CONNECT)"},
          {.name = "--address-file",
           .value = "FILE",
           .help = "read the coordinator's address from this file"},
          kTokenOption,
          {.name = "--tls", .help = "use TLS, and trust the system's CAs"},
          {.name = "--tls-ca", .value = "FILE", .help = "use TLS, and trust these certificates"}};
}

bool names_a_coordinator(const Arguments& arguments) {
  return arguments.has("--connect") || arguments.has("--address-file");
}

// Whoever listens would be sent a token and files, and any user can take a free port.
static std::string unnamed_coordinator() {
  if (std::string address = environment("SPAR_CONNECT"); !address.empty()) {
    Address::read("$SPAR_CONNECT", address);
    return address;
  }
  if (is_own_user_listening(Address::read("--connect", kUsualAddress).port)) return kUsualAddress;
  throw InputError(fmt::format(
      "no coordinator of yours is at {}; start `spar serve`, or name one with --connect HOST:PORT, "
      "--address-file FILE or $SPAR_CONNECT",
      kUsualAddress));
}

Endpoint endpoint_of(const Arguments& arguments) {
  if (arguments.has("--connect") && arguments.has("--address-file"))
    throw InputError("name the coordinator with only one of --connect and --address-file");
  Endpoint endpoint{.address = names_a_coordinator(arguments) ? arguments.text("--connect")
                                                              : unnamed_coordinator(),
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
       .help = "where workers join; off loopback they need a token, which spar makes"},
      kWebOption,
      {.name = "--address-file",
       .value = "FILE",
       .help = "write the address here, for workers to find"},
      kTokenOption,
      kWorkerTokenOption,
      kCertificateOption,
      kKeyOption,
  };
}

Address listen_address(const Arguments& arguments, std::string_view flag, std::string_view usual) {
  Address address = Address::read(flag, arguments.text(flag, usual), 0);
  if (!address.is_loopback() && !arguments.has(kCertificateOption.name))
    spdlog::warn("{} is without TLS, so anyone who can read the network can read the tokens", flag);
  return address;
}

std::string made_token_file(const Arguments& arguments) {
  const bool is_given =
      arguments.has(kWorkerTokenOption.name) || !environment(kWorkerTokenVariable).empty();
  if (is_given || !is_off_loopback(arguments, "--listen")) return "";
  return store_path(arguments) + kWorkerTokenSuffix;
}

Security security_of(const Arguments& arguments) {
  Security security{.tls = identity_of(arguments)};
  security.tokens = tokens_of(arguments);
  return security;
}

Address public_address(Address listening) {
  if (listening.host != "0.0.0.0" && listening.host != "[::]") return listening;
  listening.host = host_name();
  return listening;
}

void announce_dashboard(const Address& listening, bool uses_tls, bool has_metrics) {
  const std::string site =
      fmt::format("{}://{}", uses_tls ? "https" : "http", public_address(listening).text());
  spdlog::info("the dashboard is at {}/", site);
  if (has_metrics) spdlog::info("metrics are at {}/metrics", site);
}

}  // namespace spar
