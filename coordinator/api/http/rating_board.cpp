#include "coordinator/api/http/rating_board.h"

#include <fmt/core.h>

#include "coordinator/queue/job_pool.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/setup_text.h"
#include "coordinator/views/table.h"

namespace spar {
namespace {

Json brief_rating_json(const RatedPlayer& player) {
  constexpr int kLongestSubject = 80;
  Json json = json_of(player);
  const PlayerSetup& setup = player.setup;
  for (const char* key : {"runs", "setup"}) json.erase(key);
  json.update({{"run", player.runs.back()},
               {"limit", setup.limit},
               {"subject", cut_to_width(setup.subject.value_or(""), kLongestSubject)}});
  return json;
}

Json ranking_json(const std::vector<RatedPlayer>& list, const ApiCall& call) {
  const std::string search = call.text("search");
  std::vector<std::pair<const RatedPlayer*, int>> found;
  for (int rank = 0, group = 0; const RatedPlayer& player : list) {
    rank = std::exchange(group, player.group) == player.group ? rank + 1 : 1;
    const PlayerSetup& setup = player.setup;
    if (search.empty() ||
        has_words(fmt::format("{} {} {} {} {}", player.name, player.game, setup.limit,
                              setup.ref.value_or(""), setup.subject.value_or("")),
                  search))
      found.emplace_back(&player, rank);
  }
  Json rows = Json::array();
  for (const auto& [player, rank] : page_of(found, call.number("from")))
    rows.emplace_back(brief_rating_json(*player))["rank"] = rank;
  return {{"ratings", rows}, {"found", found.size()}, {"page_size", kRowsOnPage}};
}

// The titles of the longest, and the last commits of the one that is asked for.
Json histories_json(const std::vector<RatedPlayer>& list, const ApiCall& call) {
  constexpr std::size_t kMostCommits = 250;
  std::vector<CommitHistory> histories = commit_histories(list);
  std::ranges::stable_sort(histories, std::greater(),
                           [](const CommitHistory& history) { return history.commits.size(); });
  Json json = {{"histories", Json::array()}, {"commits", Json::array()}};
  for (const auto& [title, commits] : page_of(histories, 0))
    json["histories"].push_back(
        {{"title", title}, {"group", commits[0]->group}, {"commits", commits.size()}});
  const std::int64_t chosen = call.number("history");
  if (chosen >= std::ssize(histories)) return json;
  const std::span commits(histories[chosen].commits);
  for (const RatedPlayer* player : commits.last(std::min(kMostCommits, commits.size()))) {
    const Json rating = brief_rating_json(*player);
    Json& point =
        json["commits"].emplace_back(Json{{"committed", json_of(player->setup.committed)}});
    for (const char* key : {"name", "subject", "elo", "elo95", "at_least", "at_most", "run"})
      point[key] = rating.at(key);
  }
  return json;
}

// Nothing if it is gone, is damaged, or has games of a barred worker.
std::optional<RunStatus> sound_match(const Store& store, std::int64_t run, bool has_writer) {
  const std::optional<RunRow> row = store.run(run);
  if (!row) return std::nullopt;
  try {
    RunStatus status = StoredRun(store, *row).status(has_writer);
    return status.suspect_games == 0 ? std::optional(std::move(status)) : std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::shared_ptr<const RatingBoard::Rated> RatingBoard::rate(std::string stamp) const {
  const Instant start = steady_now();
  std::vector<RunStatus> matches;
  std::vector<std::int64_t> left;
  backend_->read_if_any([&](const Store& store, bool has_writer) {
    left = store.search_runs({.kind = "match"}, has_writer);
  });
  while (!left.empty() && !is_stopped_) {
    backend_->read([&](const Store& store, bool has_writer) {
      for (int i = 0; i < kRowsOnPage && !left.empty(); ++i, left.pop_back()) {
        if (auto match = sound_match(store, left.back(), has_writer))
          matches.push_back(std::move(*match));
      }
    });
  }
  if (is_stopped_) matches.clear();
  std::vector<RatedPlayer> list = rating_list(matches, {});
  // It takes at most a tenth of a core.
  const Instant end = steady_now();
  return std::make_shared<Rated>(
      Rated{std::move(stamp), std::move(list), end + (9 * (end - start))});
}

std::shared_ptr<const RatingBoard::Rated> RatingBoard::latest(const std::string& stamp) {
  const std::scoped_lock lock(mutex_);
  if (!job_.valid() &&
      (!rated_ || (rated_->stamp != stamp && steady_now() >= rated_->rests_until))) {
    job_ = std::async(std::launch::async, &RatingBoard::rate, this, stamp);
    job_.wait_for(std::chrono::milliseconds(50));
  }
  if (is_ready(job_)) rated_ = job_.get();
  return rated_;
}

Json RatingBoard::answer(const ApiCall& call) {
  std::string stamp;
  backend_->read_if_any(
      [&](const Store& store, bool /*has_writer*/) { stamp = store.stamp_of_matches(); });
  const auto rated = latest(stamp);
  static const std::vector<RatedPlayer> kNone;
  const std::vector<RatedPlayer>& list = rated ? rated->list : kNone;
  Json json = {{"current", rated && rated->stamp == stamp},
               {"groups", list.empty() ? 0 : list.back().group}};
  json.update(ranking_json(list, call));
  json.update(histories_json(list, call));
  return json;
}

}  // namespace spar
