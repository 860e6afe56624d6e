#include "coordinator/api/http/report.h"

#include <queue>

#include <fmt/chrono.h>

#include "coordinator/api/http/board_json.h"
#include "coordinator/api/http/explorer.h"
#include "coordinator/api/http/game_json.h"
#include "coordinator/api/http/page.h"
#include "coordinator/api/http/parameters_json.h"
#include "coordinator/api/http/run_json.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/runs/tune/tune.h"

namespace spar {
namespace {

// The most played lines come first, and the tree ends where they run out.
void add_openings(const StoredRun& run, const std::string& path, Json& answers) {
  constexpr std::size_t kMostMoves = 10'000;
  const Explorer explorer(run);
  const auto key_of = [&](const std::string& line) { return path + "/openings?line=" + line; };
  Json positions;
  std::size_t moves = 0;
  std::priority_queue<std::pair<std::int64_t, std::string>> lines;
  for (lines.emplace(0, ""); !lines.empty() && moves < kMostMoves;) {
    const std::string line = lines.top().second;
    lines.pop();
    const Json& position = positions[key_of(line)] =
        explorer.position({.line = line}, /*with_legal_moves=*/false);
    moves += position.at("turns").size() + position.at("main_line").size();
    for (const Json& move : position.at("branches")) {
      ++moves;
      if (!move.at("next").is_null())
        lines.emplace(move.value("played", move.at("games")), move.at("next"));
    }
  }
  for (Json& position : positions) {
    for (Json& move : position.at("branches")) {
      if (move.at("next").is_string() && !positions.contains(key_of(move.at("next"))))
        move["next"] = nullptr;
    }
  }
  answers.update(positions);
}

// The last games, and the evidence of every fault. Only the first faults have their moves too.
void add_games(const StoredRun& run, const std::string& path, Json& answers) {
  const std::int64_t end = run.summary().games;
  const Range last{.first = std::max<std::int64_t>(end - kRowsOnPage, 0), .end = end};
  Json games = Json::array();
  for (const std::int64_t number :
       run.store().search_games(run.row().id, {.is_fault = true}, {.end = last.first}, end)) {
    games.push_back(std::ssize(games) < kRowsOnPage ? game_json(run, number)
                                                    : game_evidence_json(run, number));
  }
  for (std::int64_t number = last.first; number < last.end; ++number)
    games.push_back(game_json(run, number));
  answers[path + "/games"] = std::move(games);
}

}  // namespace

std::string report_html(const Store& store, const RunRow& row, bool has_writer) {
  const std::string path = fmt::format("runs/{}", row.id);
  const StoredRun run(store, row);
  const std::string now = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  Json answers = {{"report", {{"run", row.id}, {"written", now}}}, {"games", looks_json()}};
  answers[path + "/brief"] = brief_json(run, has_writer);
  answers[path + "/config"] = {{"resolved", Json::parse(row.config)}, {"again", nullptr}};
  add_games(run, path, answers);
  if (run.summary().results_as<MatchResults>() != nullptr)
    answers[path + "/summary"] = commit_message_json(run);
  if (run.summary().results_as<TuneResults>() != nullptr) {
    answers[path + "/weights"] = weight_files_json(run);
    answers[path + "/parameters"] = parameters_json(run, {.sort = "config", .is_for_report = true});
  }
  if (run.table() != nullptr) add_openings(run, path, answers);
  return page_with_answers(answers);
}

}  // namespace spar
