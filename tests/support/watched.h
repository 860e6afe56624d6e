#pragma once

#include <memory>
#include <string>
#include <vector>

#include "coordinator/api/http/httplib.h"
#include "tests/support/arena.h"

namespace spar {

// A folder with a spar that serves its dashboard.
struct Watched : Arena {
  void start(const std::string& command, const std::vector<std::string>& environment = {}) {
    server = std::make_unique<Process>(*this, words(command + " --web 127.0.0.1:0"), environment);
    url = server->await_log("the dashboard is at ");
    web = std::make_unique<httplib::Client>(url.substr(0, url.size() - 1));
  }

  [[nodiscard]] Json get(const std::string& route) const {
    return Json::parse(web->Get("/api/" + route)->body);
  }

  [[nodiscard]] std::pair<int, Json> post(const std::string& route,
                                          const std::string& body = "") const {
    const auto answer = web->Post("/api/" + route, body, "application/json");
    return {answer->status, Json::parse(answer->body)};
  }

  static Json answers_in(const std::string& html) {
    const std::size_t start = html.find('{', html.find(R"(id="answers">)"));
    return Json::parse(html.substr(start, html.find("</script>", start) - start));
  }

  std::unique_ptr<Process> server;
  std::string url;
  std::unique_ptr<httplib::Client> web;
};

}  // namespace spar
