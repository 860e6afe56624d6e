#pragma once

#include "cli/command.h"
#include "coordinator/web/web_server.h"
#include "worker/address.h"

namespace spar {

// The web server at --web, over the store at --db.
class Dashboard {
 public:
  // `coordinator` may be null. Throws InputError.
  Dashboard(const Arguments& arguments, const Guard& guard, Inbox* coordinator);

  // Logs where it is.
  void announce() const;
  [[nodiscard]] Instant last_read() const { return server_.last_read(); }

 private:
  Address address_;
  bool uses_tls_;
  bool has_metrics_;
  WebServer server_;
};

}  // namespace spar
