#include "coordinator/api/http/permissions.h"

#include "coordinator/api/http/http_error.h"
#include "engine/base/loopback.h"
#include "engine/base/words.h"

namespace spar {
namespace {

// Against DNS rebinding: any site can point its name at 127.0.0.1, but Host still has that name.
bool names_this_machine(std::string_view host) {
  const std::size_t end = host.starts_with('[') ? host.find(']') + 1 : host.find(':');
  const std::string name = lower_case(host.substr(0, end));
  return host.empty() || name == "localhost" || is_loopback_address(name);
}

bool is_cross_origin(const Caller& caller) {
  if (!caller.fetch_site.empty())
    return caller.fetch_site != "same-origin" && caller.fetch_site != "none";
  return !caller.origin.empty() && !caller.origin.ends_with("://" + caller.host);
}

}  // namespace

std::string admit(const Caller& caller, Permission permission, const Tokens& tokens) {
  if (!tokens.has_owner_token() && !names_this_machine(caller.host))
    throw HttpError(403, "without a token, this answers only to localhost or a loopback address");
  if (permission != Permission::kOpenPage && is_cross_origin(caller))
    throw HttpError(403, "other sites may not call this");

  const auto [role, name] = tokens.identify(caller.authorization, caller.is_own_user);
  // At 401 the page asks for the owner's token, which only helps if there is one.
  const bool has_token = tokens.has_owner_token();
  if (role == Role::kStranger) {
    throw has_token ? HttpError(401, "the token is wrong or missing")
                    : HttpError(403, tokens.why_refused());
  }
  if (role == Role::kWorker && permission != Permission::kReadMetrics)
    throw HttpError(has_token ? 401 : 403, "a workers' token can only play games");
  // Against CSRF: a form cannot send this type, and another site's script would need CORS.
  if (permission == Permission::kSendJson &&
      !lower_case(caller.content_type).starts_with("application/json"))
    throw HttpError(415, "the Content-Type must be application/json");
  return name;
}

}  // namespace spar
