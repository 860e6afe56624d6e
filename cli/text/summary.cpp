#include "cli/text/summary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/text/figures.h"

namespace spar {

std::string summary_text(const Json& summary) {
  const std::string kind = summary.at("kind");
  std::string text = fmt::format("Run {}", summary.at("run").get<std::int64_t>());
  if (const Json& name = summary.at("name"); !name.is_null()) {
    text += fmt::format(" ({})", name.get<std::string>());
  }
  text += fmt::format(": {} {}, {}", summary.at("game").get<std::string>(), kind,
                      counted(summary.at("games"), "game"));
  if (!summary.at("finished").get<bool>()) text += " so far";
  if (const std::int64_t resumed = summary.value("resumed_games", std::int64_t{0}); resumed > 0) {
    text += fmt::format(" ({} from the store)", with_commas(resumed));
  }
  if (summary.contains("seconds")) text += " in " + time_text(summary.at("seconds"));
  text += fmt::format("\nDigest {}\n\n", summary.at("digest").get<std::string>());
  return text + (kind == "tune" ? tune_text(summary) : match_text(summary));
}

}  // namespace spar
