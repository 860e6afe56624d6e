#include "coordinator/web/gate.h"

#include "coordinator/web/http_error.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

int status_for(const Caller& caller, Deed deed, const Tokens& tokens = {}) {
  try {
    admit(caller, deed, tokens);
    return 200;
  } catch (const HttpError& error) {
    return error.status;
  }
}

TEST_CASE(
    "Without a token the dashboard answers only to this machine's names, and steers nothing") {
  for (const char* host :
       {"localhost", "LOCALHOST:7728", "127.0.0.1:80", "127.1.2.3", "[::1]:7728"})
    CHECK(status_for({.host = host}, Deed::kRead) == 200);
  for (const char* host : {"rebound.test:7728", "127.0.0.1.rebound.test", "localhost.rebound.test",
                           "[::1", "10.0.0.1"}) {
    CHECK(status_for({.host = host}, Deed::kRead) == 403);
    CHECK(status_for({.host = host}, Deed::kOpenPage) == 403);
  }
  CHECK(status_for({.host = "localhost"}, Deed::kSteer) == 403);
}

TEST_CASE("Another site may link to the dashboard, and do nothing else") {
  const Tokens tokens("sesame", {});
  const Caller own{.authorization = "Bearer sesame",
                   .host = "head:7728",
                   .origin = "http://head:7728",
                   .content_type = "application/json"};
  for (const Deed deed : {Deed::kRead, Deed::kPlay, Deed::kSteer}) {
    CHECK(status_for(own, deed, tokens) == 200);
    for (const char* origin :
         {"http://other.test", "http://head:7729", "null", "http://ahead:7728"}) {
      Caller other = own;
      other.origin = origin;
      CHECK(status_for(other, deed, tokens) == 403);
    }
  }
  for (const char* site : {"cross-site", "same-site"}) {
    CHECK(status_for({.fetch_site = site}, Deed::kRead) == 403);
    CHECK(status_for({.fetch_site = site}, Deed::kOpenPage) == 200);
  }
  CHECK(status_for({.content_type = "text/plain"}, Deed::kPlay) == 415);
}

TEST_CASE(
    "A token that is set guards the whole dashboard, and a workers' token reads only metrics") {
  const Tokens tokens("sesame", {"barley"});
  for (const Deed deed : {Deed::kOpenPage, Deed::kRead, Deed::kPlay, Deed::kSteer}) {
    CHECK(status_for({.host = "localhost"}, deed, tokens) == 401);
    CHECK(status_for({.authorization = "Bearer barley"}, deed, tokens) == 401);
  }
  CHECK(status_for({.authorization = "Bearer barley"}, Deed::kReadMetrics, tokens) == 200);
}

}  // namespace
}  // namespace spar
