#include "coordinator/api/http/page.h"

#include <vector>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <openssl/evp.h>

#include "coordinator/views/json_fields.h"
#include "engine/base/digest.h"

namespace spar {
namespace {

// How a content security policy names an inline script or style.
std::string policy_hash(std::string_view text) {
  const auto hash = sha256(text);
  std::vector<unsigned char> encoded(2 * hash.size());
  encoded.resize(EVP_EncodeBlock(encoded.data(), hash.data(), hash.size()));
  return fmt::format("'sha256-{}'", std::string(encoded.begin(), encoded.end()));
}

// A '<' can only be within a string, where it might end the element.
std::string json_element(const Json& json) {
  return fmt::format(R"(<script type="application/json" id="answers">{}</script>)",
                     boost::replace_all_copy(json_text(json), "<", "\\u003c"));
}

std::string assemble_page(std::string_view may_connect_to, std::string_view data) {
  constexpr std::string_view kMark = "<!-- policy, style and scripts -->";
  const std::size_t mark = kPageHtml.find(kMark);
  return fmt::format(
      R"({}<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; )"
      R"(form-action 'none'; img-src data:; connect-src {}; style-src {}; script-src {} {}">)"
      R"(<style>{}</style>{}<script>{}</script><script type="module">{}</script>{})",
      kPageHtml.substr(0, mark), may_connect_to, policy_hash(kPageStyle),
      policy_hash(kChartLibrary), policy_hash(kPageScript), kPageStyle, data, kChartLibrary,
      kPageScript, kPageHtml.substr(mark + kMark.size()));
}

}  // namespace

const std::string& live_page() {
  static const std::string kPage = assemble_page("'self'", "");
  return kPage;
}

std::string page_with_answers(const Json& answers) {
  return assemble_page("'none'", json_element(answers));
}

}  // namespace spar
