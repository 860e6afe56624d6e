// The page, as one HTML file with its style and scripts. Its sources are in page/.
#pragma once

#include <string>
#include <string_view>

#include "coordinator/views/json.h"

namespace spar {

// The dashboard, which fetches its data from the API.
const std::string& live_page();
// A self-contained page: `answers` holds the API's responses, by path.
std::string page_with_answers(const Json& answers);

// Made by cmake/embed_page.cmake.
extern const std::string_view kPageHtml;
extern const std::string_view kPageStyle;
extern const std::string_view kPageScript;
extern const std::string_view kChartLibrary;

}  // namespace spar
