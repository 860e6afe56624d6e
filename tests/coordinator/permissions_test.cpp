#include "coordinator/api/http/permissions.h"

#include "coordinator/api/http/http_error.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

int status_for(const Caller& caller, Permission permission, const Tokens& tokens = {}) {
  try {
    admit(caller, permission, tokens);
    return 200;
  } catch (const HttpError& error) {
    return error.status;
  }
}

TEST_CASE("Without a token the dashboard answers only to this machine's names") {
  for (const char* host :
       {"localhost", "LOCALHOST:7728", "127.0.0.1:80", "127.1.2.3", "[::1]:7728"})
    CHECK(status_for({.host = host, .is_own_user = true}, Permission::kRead) == 200);
  for (const char* host : {"rebound.test:7728", "127.0.0.1.rebound.test", "localhost.rebound.test",
                           "[::1", "10.0.0.1"}) {
    CHECK(status_for({.host = host, .is_own_user = true}, Permission::kRead) == 403);
    CHECK(status_for({.host = host, .is_own_user = true}, Permission::kOpenPage) == 403);
  }
}

TEST_CASE("Without an owner's token the dashboard is for the user who started it, and no other") {
  const Tokens tokens = GENERATE(Tokens(), Tokens({}, {"barley"}));
  for (const Permission permission :
       {Permission::kOpenPage, Permission::kReadMetrics, Permission::kRead, Permission::kSendJson,
        Permission::kSteer}) {
    CHECK(status_for({.content_type = "application/json", .is_own_user = true}, permission,
                     tokens) == 200);
    CHECK(status_for({.content_type = "application/json"}, permission, tokens) == 403);
    CHECK(status_for({.authorization = "Bearer "}, permission, tokens) == 403);
  }
  CHECK(status_for({.host = "rebound.test", .is_own_user = true}, Permission::kRead, tokens) ==
        403);
  CHECK(status_for({.fetch_site = "cross-site", .is_own_user = true}, Permission::kSteer, tokens) ==
        403);
}

TEST_CASE("Another site may link to the dashboard, and do nothing else") {
  const Tokens tokens({{"sesame"}}, {});
  const Caller own{.authorization = "Bearer sesame",
                   .host = "head:7728",
                   .origin = "http://head:7728",
                   .content_type = "application/json"};
  for (const Permission permission :
       {Permission::kRead, Permission::kSendJson, Permission::kSteer}) {
    CHECK(status_for(own, permission, tokens) == 200);
    for (const char* origin :
         {"http://other.test", "http://head:7729", "null", "http://ahead:7728"}) {
      Caller other = own;
      other.origin = origin;
      CHECK(status_for(other, permission, tokens) == 403);
    }
  }
  for (const char* site : {"cross-site", "same-site"}) {
    CHECK(status_for({.fetch_site = site, .is_own_user = true}, Permission::kRead) == 403);
    CHECK(status_for({.fetch_site = site, .is_own_user = true}, Permission::kOpenPage) == 200);
  }
  CHECK(status_for({.content_type = "text/plain", .is_own_user = true}, Permission::kSendJson) ==
        415);
}

TEST_CASE(
    "A token that is set guards the whole dashboard, and a workers' token reads only metrics") {
  const Tokens tokens({{"sesame"}}, {"barley"});
  for (const Permission permission :
       {Permission::kOpenPage, Permission::kRead, Permission::kSendJson, Permission::kSteer}) {
    CHECK(status_for({.host = "localhost", .is_own_user = true}, permission, tokens) == 401);
    CHECK(status_for({.authorization = "Bearer barley"}, permission, tokens) == 401);
  }
  CHECK(status_for({.authorization = "Bearer barley"}, Permission::kReadMetrics, tokens) == 200);
}

}  // namespace
}  // namespace spar
