#include "cli/text/summary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/text/openings_text.h"
#include "coordinator/figures.h"
#include "coordinator/openings/table_json.h"
#include "engine/input/words.h"

namespace spar {
namespace {

std::string heading(const Json& summary) {
  if (!summary.contains("run")) {
    return fmt::format("Openings of {} in {} from {}\n", summary.at("game").get<std::string>(),
                       counted(summary.at("games"), "game"),
                       summary.at("source").get<std::string>());
  }
  std::string text = "Run " + run_title(summary);
  if (!summary.at("finished").get<bool>()) text += " so far, " + summary.value("state", "stopped");
  if (const std::int64_t resumed = summary.value("resumed_games", std::int64_t{0}); resumed > 0) {
    text += fmt::format(" ({} from the store)", with_commas(resumed));
  }
  if (summary.contains("seconds")) text += " in " + time_text(summary.at("seconds"));
  if (const Json& digest = summary.at("digest"); !digest.is_null()) {
    text += "\nDigest " + digest.get<std::string>();
  }
  return text + "\n";
}

std::string trouble_text(std::string_view title, const Json& trouble) {
  std::string text = fmt::format("\n{}: {}\n", title, trouble.at("message").get<std::string>());
  for (const Json& line : trouble.at("evidence"))
    text += fmt::format("  {}\n", line.get<std::string>());
  return text;
}

// A failure that a worker reported is among the problems too, and is shown once.
std::string troubles_text(const Json& summary) {
  const Json failure = summary.value("failure", Json());
  std::string text;
  for (const Json& problem : summary.value("problems", Json())) {
    if (!failure.is_null() && failure.at("message").get<std::string>().ends_with(
                                  problem.at("message").get<std::string>()))
      continue;
    text += trouble_text(
        fmt::format("Worker {} could not play", problem.at("worker").get<std::string>()), problem);
  }
  return failure.is_null() ? text : text + trouble_text("Failed", failure);
}

}  // namespace

std::string run_title(const Json& summary) {
  const Json& name = summary.at("name");
  return fmt::format("{}{}: {} {}, {}", summary.at("run").get<std::int64_t>(),
                     name.is_null() ? "" : fmt::format(" ({})", name.get<std::string>()),
                     summary.at("game").get<std::string>(), summary.at("kind").get<std::string>(),
                     counted(summary.at("games"), "game"));
}

std::string headline(const Json& summary) {
  if (summary.contains("check") && !summary.at("check").is_null())
    return "Elo " + short_elo_text(summary.at("check"));
  if (has_opening_table(summary) && !summary.at("start").at("first_score").is_null()) {
    return fmt::format("first player {:.1f}%",
                       100 * summary.at("start").at("first_score").get<double>());
  }
  if (!summary.contains("matches")) return "";
  if (summary.at("matches").size() > 1)
    return fmt::format("{} players", summary.at("ratings").size());
  const Json& match = summary.at("matches").at(0);
  const Json& sprt = match.at("sprt");
  return "Elo " + short_elo_text(match) +
         (sprt.is_null() ? "" : ", " + sprt.at("verdict").get<std::string>());
}

std::string summary_text(const Json& summary, int top) {
  std::string text = heading(summary);
  if (summary.contains("weights")) text += "\n" + tune_text(summary);
  if (summary.contains("matches")) text += "\n" + match_text(summary);
  if (summary.contains("lines")) text += "\n" + openings_text(summary, top);
  if (!summary.contains("matches") && summary.value("faults", 0) > 0) {
    text += fmt::format("\nThese figures rest on {} that ended by a fault:\n{}",
                        counted(summary.at("faults"), "game"),
                        table(fault_rows(Json::array({summary})), "<"));
  }
  if (const std::int64_t suspect = summary.value("suspect_games", std::int64_t{0}); suspect > 0) {
    text +=
        fmt::format("\nA barred worker played {} of it unconfirmed; resuming it plays them anew.\n",
                    counted(suspect, "game"));
  }
  if (const Json why = summary.value("outdated", Json());
      !why.is_null() && summary.at("failure").is_null())
    text += "\n" + wrapped("It cannot go on: " + why.get<std::string>() + ".");
  return text + troubles_text(summary);
}

}  // namespace spar
