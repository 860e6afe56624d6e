#include "cli/dashboard.h"

#include <spdlog/spdlog.h>

#include "cli/network.h"
#include "cli/store_options.h"

namespace spar {

Dashboard::Dashboard(const Arguments& arguments, const Guard& guard, Inbox* coordinator)
    : address_(listen_address(arguments, kWebOption.name, "127.0.0.1:7728", guard)),
      uses_tls_(guard.tls),
      has_metrics_(coordinator != nullptr),
      server_(address_.host, address_.port, guard, store_path(arguments), coordinator) {}

void Dashboard::announce() const {
  const std::string site =
      fmt::format("{}://{}", uses_tls_ ? "https" : "http",
                  public_address({.host = address_.host, .port = server_.port()}).text());
  spdlog::info("the dashboard is at {}/", site);
  if (has_metrics_) spdlog::info("metrics are at {}/metrics", site);
}

}  // namespace spar
