#include "cli/dashboard.h"

#include <filesystem>
#include <thread>

#include "cli/command.h"
#include "cli/network.h"
#include "cli/signals.h"
#include "cli/store_options.h"
#include "coordinator/store/store.h"

namespace spar {
namespace {

void dashboard(const Arguments& arguments) {
  // Without any store there is still a board to play on.
  if (arguments.has(kStoreOption.name) || std::filesystem::exists(store_path(arguments))) {
    const Store checked(store_path(arguments), Store::Access::kRead);
  }
  const Dashboard served(arguments, guard_of(arguments, read_token(arguments)), nullptr);
  catch_stop_signals();
  served.announce();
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
