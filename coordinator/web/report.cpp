#include "coordinator/web/report.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "coordinator/web/board_json.h"
#include "coordinator/web/explorer.h"
#include "coordinator/web/page.h"
#include "coordinator/web/run_json.h"

namespace spar {
namespace {

// The shortest lines come first.
void add_openings(const StoredRun& run, const std::string& path, Json& answers) {
  constexpr std::size_t kMostMoves = 10'000;
  const Explorer explorer(run);
  std::size_t moves = 0;
  for (std::deque<std::string> lines = {""}; !lines.empty() && moves < kMostMoves;
       lines.pop_front()) {
    const std::string key = fmt::format("{}/openings?line={}", path, lines.front());
    if (answers.contains(key)) continue;
    const Json& position = answers[key] = explorer.position(lines.front());
    for (const Json& move : position.at("moves")) {
      ++moves;
      if (!move.at("next").is_null()) lines.push_back(move.at("next"));
    }
  }
}

}  // namespace

std::string report_html(const Store& store, const RunRow& row, bool has_writer) {
  const std::string path = fmt::format("runs/{}", row.id);
  Json status = run_json(store, row, has_writer);
  const StoredRun run(store, row);
  const std::int64_t end = status.at("games");
  const Range last{.first = std::max<std::int64_t>(end - kGamesOnPage, 0), .end = end};

  Json answers = {{"report", {{"run", row.id}, {"first_game", last.first}}},
                  {"games", looks_json()}};
  answers[fmt::format("{}/games?from={}", path, last.first)] = game_list_json(run, last);
  for (std::int64_t number = last.first; number < last.end; ++number)
    answers[fmt::format("{}/games/{}", path, number)] = game_json(run, number);
  if (status.contains("weights")) answers[path + "/weights"] = weight_files_json(run);
  if (status.contains("start")) add_openings(run, path, answers);
  answers[path] = std::move(status);
  return page_with_answers(answers);
}

}  // namespace spar
