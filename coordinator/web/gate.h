// Who may make a request. See docs/dashboard.md.
#pragma once

#include <cstdint>
#include <string>

#include "coordinator/service/tokens.h"

namespace spar {

// The headers that tell who is calling, and from where. An absent one is empty.
struct Caller {
  std::string authorization;
  std::string host;
  std::string origin;
  std::string fetch_site;  // Sec-Fetch-Site.
  std::string content_type;
};

enum class Deed : std::uint8_t { kOpenPage, kReadMetrics, kRead, kPlay, kSteer };

// Throws HttpError unless the caller may do that.
void admit(const Caller& caller, Deed deed, const Tokens& tokens);

}  // namespace spar
