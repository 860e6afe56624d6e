// The page, as one HTML file with its style and scripts. Its sources are in page/.
#pragma once

#include <string>
#include <string_view>

#include "coordinator/json.h"

namespace spar {

// It asks its server for what it shows.
const std::string& live_page();
// It asks nobody: `answers` has those of the API, by path.
std::string page_with_answers(const Json& answers);

// Broken UTF-8, which engines may print, is replaced.
std::string json_text(const Json& json);

// Made by cmake/embed_page.cmake.
extern const std::string_view kPageHtml;
extern const std::string_view kPageStyle;
extern const std::string_view kPageScript;
extern const std::string_view kChartLibrary;

}  // namespace spar
