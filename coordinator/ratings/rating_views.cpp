#include <fmt/chrono.h>

#include "coordinator/ratings/rating_list.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/setup_text.h"

namespace spar {
namespace {

double score_of(const RatedPlayer& player) {
  return player.points / static_cast<double>(player.games);
}

Row elo_cells(const RatedPlayer& player) {
  if (player.at_least) return {fmt::format("> {:+.1f}", *player.at_least), ""};
  if (player.at_most) return {fmt::format("< {:+.1f}", *player.at_most), ""};
  return {fmt::format("{:+.1f}", player.elo.value_or(0)),
          player.elo95 ? fmt::format("{:.1f}", *player.elo95) : ""};
}

std::string ranking_text(std::span<const RatedPlayer> group) {
  std::vector<Row> rows = {{"", "player", "Elo", "±", "games", "score", "limit"}};
  for (const RatedPlayer& player : group) {
    const Row elo = elo_cells(player);
    rows.push_back({std::to_string(rows.size()), player.name, elo[0], elo[1],
                    with_commas(player.games), fmt::format("{:.1f}%", 100 * score_of(player)),
                    player.setup.limit});
  }
  return table(rows, "><>>>><");
}

std::string history_text(const CommitHistory& history) {
  std::vector<Row> rows = {{"commit", "date", "Elo", "±", "subject"}};
  for (const RatedPlayer* player : history.commits) {
    const PlayerSetup& setup = player->setup;
    const Row elo = elo_cells(*player);
    rows.push_back({short_hash(setup.commit.value_or("")),
                    setup.committed ? fmt::format("{:%F}", fmt::gmtime(*setup.committed)) : "",
                    elo[0], elo[1], cut_to_width(setup.subject.value_or(""), 60),
                    setup.network.value_or("")});
  }
  return fmt::format("\n{}\n{}", history.title, table(rows, "<<>><"));
}

std::string group_text(std::span<const RatedPlayer> group) {
  std::string text = ranking_text(group);
  for (const CommitHistory& history : commit_histories(group)) text += history_text(history);
  return text;
}

}  // namespace

std::vector<CommitHistory> commit_histories(std::span<const RatedPlayer> list) {
  std::map<std::pair<int, std::string>, std::vector<const RatedPlayer*>> by_title;
  for (const RatedPlayer& player : list) {
    const PlayerSetup& setup = player.setup;
    if (!setup.commit) continue;
    const std::string title =
        fmt::format("{} by commit, at {}{}{}", setup.engine.value_or(""), setup.limit,
                    setup.options.empty() ? "" : " with ", options_text(setup));
    by_title[{player.group, title}].push_back(&player);
  }
  std::vector<CommitHistory> histories;
  for (auto& [key, commits] : by_title) {
    // A rebase gives many commits one date, and some have none.
    std::ranges::sort(commits, {}, [](const RatedPlayer* player) {
      return std::tuple(player->setup.committed, player->runs[0], !player->began_as_base);
    });
    if (commits.size() > 1) histories.push_back({key.second, std::move(commits)});
  }
  return histories;
}

void map_fields(RatedPlayer& player, JsonFields& field) {
  field("name", player.name);
  field("elo", player.elo);
  field("elo95", player.elo95);
  field("games", player.games);
  field.derived("score", score_of(player));
  field("at_least", player.at_least);
  field("at_most", player.at_most);
  field("group", player.group);
  field("game", player.game);
  field("runs", player.runs);
  field("setup", player.setup);
}

std::string rating_list_text(std::span<const RatedPlayer> list) {
  if (list.empty()) return "No two different players have played a match.\n";
  const int groups = list.back().group;
  const bool has_bounds = std::ranges::any_of(list, [](const auto& player) { return !player.elo; });
  std::string text;
  while (!list.empty()) {
    const RatedPlayer& first = list[0];
    const auto size = std::ranges::count(list, first.group, &RatedPlayer::group);
    text += fmt::format("{}Ratings in {}{}, with 95% intervals\n{}", text.empty() ? "" : "\n",
                        first.game, groups > 1 ? fmt::format(" (group {})", first.group) : "",
                        group_text(list.first(size)));
    list = list.subspan(size);
  }
  if (groups > 1 || has_bounds) text += "\n";
  if (groups > 1) text += "No results link these groups, so their ratings cannot be compared.\n";
  if (has_bounds) text += "A player who won or lost every game has a bound in place of a rating.\n";
  return text;
}

}  // namespace spar
