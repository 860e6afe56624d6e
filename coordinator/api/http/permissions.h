// Who may make a request. See docs/dashboard.md.
#pragma once

#include <cstdint>
#include <string>

#include "coordinator/api/access/tokens.h"

namespace spar {

// Who is calling, and from where. An absent header is empty.
struct Caller {
  std::string authorization;
  std::string host;
  std::string origin;
  std::string fetch_site;  // Sec-Fetch-Site.
  std::string content_type;
  bool is_own_user = false;
};

enum class Permission : std::uint8_t { kOpenPage, kReadMetrics, kRead, kSendJson, kSteer };

// Returns the caller's name, as in Identity. Throws HttpError unless the caller may do that.
std::string admit(const Caller& caller, Permission permission, const Tokens& tokens);

}  // namespace spar
