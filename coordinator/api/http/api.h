#pragma once

#include <functional>
#include <string>
#include <vector>

#include "coordinator/api/http/api_call.h"
#include "coordinator/api/http/backend.h"
#include "coordinator/api/http/opponent.h"
#include "coordinator/api/http/permissions.h"
#include "coordinator/api/http/rating_board.h"

namespace spar {

struct Route {
  std::string pattern;    // Below /api/.
  Permission permission;  // Reading is by GET, and all else by POST.
  // Throws HttpError, InputError or Stopping.
  std::function<Json(const ApiCall&)> answer;
};

// All of docs/api.md but /api/status, which is streamed. The arguments must outlive the routes.
std::vector<Route> api_routes(const Backend& backend, Opponent& opponent, RatingBoard& ratings);

}  // namespace spar
