#include "cli/records/game_filter.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/names.h"
#include "engine/base/words.h"

namespace spar {
namespace {

constexpr std::array<std::string_view, 4> kSideNames = {"first", "second", "white", "black"};

// The days that a date may mean, as in 20240131.
struct Days {
  int first = 0;
  int last = 0;
};

// The year comes first. The month or day may be missing, or question marks as in PGN.
std::optional<Days> days_of(std::string_view date) {
  const auto parts = split(date, date.size() > 4 ? date[4] : '.');
  if (parts.size() > 3 || parts[0].size() != 4 || !is_digit(parts[0][0])) return std::nullopt;
  std::array<std::optional<std::int64_t>, 3> numbers;
  for (std::size_t i = 0; i < parts.size() && parts[i] != "??"; ++i) {
    numbers.at(i) = plain_integer(parts[i]);
    if (numbers.at(i) < 1 || numbers.at(i) > std::array{9999, 12, 31}.at(i)) return std::nullopt;
  }
  const auto [year, month, day] = numbers;
  const auto as_number = [&, year = year.value_or(0)](std::int64_t of_year, std::int64_t of_month) {
    return static_cast<int>((10'000 * year) + (100 * of_year) + of_month);
  };
  return Days{.first = as_number(month.value_or(1), day.value_or(1)),
              .last = as_number(month.value_or(12), day.value_or(31))};
}

// Files differ in the space after a comma.
std::string name_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, is_space);
  return key;
}

std::optional<int> day_given(const Arguments& arguments, std::string_view flag, int Days::* end) {
  if (!arguments.has(flag)) return std::nullopt;
  const std::string date = arguments.text(flag);
  if (const auto days = days_of(trim(date))) return *days.*end;
  throw InputError(
      fmt::format("{} takes a date like 2024, 2024-03 or 2024-03-31, not {}", flag, quote(date)));
}

}  // namespace

std::vector<Option> GameFilter::player_options() {
  return {{.name = "--player",
           .value = "NAME",
           .help = "only this player's games: a whole name, or the part before its comma",
           .repeats = true},
          {.name = "--side",
           .value = "SIDE",
           .help = "only where --player moved first or second; in chess, white or black",
           .choices = choices_of<kSideNames>}};
}

std::vector<Option> GameFilter::tag_options() {
  return {
      {.name = "--min-elo", .value = "N", .help = "only games in which both are rated N or more"},
      {.name = "--max-elo", .value = "N", .help = "only games in which both are rated N or less"},
      {.name = "--since",
       .value = "DATE",
       .help = "only games from then on, as in 2020 or 2020-06-30"},
      {.name = "--until", .value = "DATE", .help = "only games up to and including then"}};
}

GameFilter::GameFilter(const Arguments& arguments, const GameInfo& game)
    : min_elo_(arguments.integer("--min-elo", 0, 10'000)),
      max_elo_(arguments.integer("--max-elo", 0, 10'000)),
      since_(day_given(arguments, "--since", &Days::first)),
      until_(day_given(arguments, "--until", &Days::last)) {
  for (const std::string& name : arguments.all("--player")) players_.push_back(name_key(name));
  if (max_elo_ && min_elo_ > max_elo_) throw InputError("--min-elo is above --max-elo");
  if (until_ && since_ > until_) throw InputError("--since is after --until");
  if (!arguments.has("--side")) return;
  if (players_.empty()) throw InputError("--side needs --player");
  const std::size_t side = find_name("side", lower_case(arguments.text("--side")), kSideNames);
  // Elsewhere Black may move first, and records differ in whom they call White.
  if (side >= 2 && !game.is_chess) throw InputError("outside chess, --side is first or second");
  side_ = side % 2 == 0 ? kFirst : kSecond;
}

bool GameFilter::accepts(const Record& record) const {
  return accepts_players(record.players[kFirst], record.players[kSecond]) &&
         accepts_rating(record.ratings[kFirst]) && accepts_rating(record.ratings[kSecond]) &&
         accepts_date(record.date);
}

bool GameFilter::accepts_players(std::string_view first, std::string_view second) const {
  const auto is_wanted = [&](std::string_view player) {
    const std::string name = name_key(player);
    return std::ranges::any_of(players_, [&](const std::string& wanted) {
      return wanted == name || wanted == split(name, ',')[0];
    });
  };
  return players_.empty() || (side_ != kSecond && is_wanted(first)) ||
         (side_ != kFirst && is_wanted(second));
}

// Some sites write 0 for a player without a rating.
bool GameFilter::accepts_rating(std::string_view rating) const {
  if (!min_elo_ && !max_elo_) return true;
  const double elo = plain_number(trim(rating)).value_or(0);
  return elo > 0 && elo >= min_elo_.value_or(0) && (!max_elo_ || elo <= *max_elo_);
}

bool GameFilter::accepts_date(std::string_view date) const {
  if (!since_ && !until_) return true;
  const auto days = days_of(trim(date));
  return days && days->first >= since_.value_or(0) && days->last <= until_.value_or(days->last);
}

}  // namespace spar
