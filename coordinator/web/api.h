#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "coordinator/json.h"
#include "coordinator/web/gate.h"
#include "coordinator/web/opponent.h"

namespace spar {

class Inbox;

// What a dashboard shows.
struct Site {
  std::string store_path;
  Inbox* coordinator = nullptr;  // Null if it only reads the store.
  bool has_token = false;
};

struct ApiCall {
  std::vector<std::string> parts;  // Those that its route's pattern captures.
  std::multimap<std::string, std::string> query;
  std::string body;
};

struct Route {
  std::string pattern;  // Below /api/.
  Deed deed;            // Reading is by GET, and all else by POST.
  // Throws HttpError, InputError or Refusal.
  std::function<Json(const ApiCall&)> answer;
};

// See docs/api.md. Each call reads the store by itself, and troubles the coordinator's thread only
// to list workers or steer. The arguments must outlive the routes.
std::vector<Route> api_routes(const Site& site, Opponent& opponent);

}  // namespace spar
