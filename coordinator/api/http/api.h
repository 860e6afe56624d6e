#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "coordinator/api/http/opponent.h"
#include "coordinator/api/http/permissions.h"

namespace spar {

class Coordinator;

// What a dashboard shows.
struct Backend {
  std::string store_path;
  Coordinator* coordinator = nullptr;  // Null if it only reads the store.
};

struct ApiCall {
  std::vector<std::string> parts;  // Those that its route's pattern captures.
  std::multimap<std::string, std::string> query;
  std::string body;
};

struct Route {
  std::string pattern;    // Below /api/.
  Permission permission;  // Reading is by GET, and all else by POST.
  // Throws HttpError, InputError or Stopping.
  std::function<Json(const ApiCall&)> answer;
};

// See docs/api.md. Each call reads the store by itself, and needs the queue's thread only
// to list workers or steer. The arguments must outlive the routes.
std::vector<Route> api_routes(const Backend& backend, Opponent& opponent);

}  // namespace spar
