#include "coordinator/web/gate.h"

#include "coordinator/web/http_error.h"
#include "engine/input/loopback.h"
#include "engine/input/words.h"

namespace spar {
namespace {

// Any site can point a name of its own at 127.0.0.1, but its requests still bear that name.
bool names_this_machine(std::string_view host) {
  const std::size_t end = host.starts_with('[') ? host.find(']') + 1 : host.find(':');
  const std::string name = lower_case(host.substr(0, end));
  return host.empty() || name == "localhost" || is_loopback_address(name);
}

bool is_from_elsewhere(const Caller& caller) {
  if (!caller.fetch_site.empty())
    return caller.fetch_site != "same-origin" && caller.fetch_site != "none";
  return !caller.origin.empty() && !caller.origin.ends_with("://" + caller.host);
}

}  // namespace

void admit(const Caller& caller, Deed deed, const Tokens& tokens) {
  if (!tokens.are_set() && !names_this_machine(caller.host))
    throw HttpError(403, "without a token, this answers only to localhost or a loopback address");
  if (deed != Deed::kOpenPage && is_from_elsewhere(caller))
    throw HttpError(403, "other sites may not call this");

  const Role role = tokens.role_of(caller.authorization);
  if (role == Role::kStranger) throw HttpError(401, "the token is wrong or missing");
  if (role == Role::kWorker && deed != Deed::kReadMetrics)
    throw HttpError(401, "a workers' token can only play games");
  if (deed == Deed::kSteer && !tokens.are_set())
    throw HttpError(403, "steering runs needs a token; start the coordinator with SPAR_TOKEN set");
  // A form cannot send this type, and a script elsewhere only with leave, which is never given.
  if (deed == Deed::kPlay && !lower_case(caller.content_type).starts_with("application/json"))
    throw HttpError(415, "the Content-Type must be application/json");
}

}  // namespace spar
