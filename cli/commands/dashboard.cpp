#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/signals.h"
#include "coordinator/api/http/web_server.h"
#include "coordinator/store/store.h"

namespace spar {
namespace {

void dashboard(const Arguments& arguments) {
  // Without any store there is still a board to play on.
  if (arguments.has(kStoreOption.name) || std::filesystem::exists(store_path(arguments))) {
    const Store checked(store_path(arguments), Store::Access::kRead);
  }
  const Security security = security_of(arguments);
  const Address address = listen_address(arguments, kWebOption.name, "127.0.0.1:7728");
  WebServer server(address.host, address.port, security);
  server.start({.store_path = store_path(arguments)});
  catch_stop_signals();
  announce_dashboard({.host = address.host, .port = server.port()}, security.tls.has_value(),
                     false);
  while (!stop_signalled()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

}  // namespace

Command dashboard_command() {
  return {.name = "dashboard",
          .summary = "Show a store's runs in a browser, and a board to play on",
          .example = "spar dashboard --db spar.db",
          .options = {kStoreOption,
                      {.name = kWebOption.name,
                       .value = kWebOption.value,
                       .help = "where to serve it (default: 127.0.0.1:7728)"},
                      kTokenOption,
                      kCertificateOption,
                      kKeyOption},
          .run = dashboard};
}

}  // namespace spar
