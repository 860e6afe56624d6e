#include "cli/records/unreadable_games.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/views/figures.h"

namespace spar {

void UnreadableGames::add(const Flaw& flaw) {
  ++count_;
  if (named_.size() < kMostNamed) named_.push_back(flaw);
  if (++in_a_row_ == kMostInARow) {
    throw InputError(flaw.where, fmt::format("{} games in a row cannot be read; the last: {}",
                                             with_commas(kMostInARow), flaw.cause));
  }
}

void UnreadableGames::note_readable_game() {
  in_a_row_ = 0;
  any_readable_ = true;
}

void UnreadableGames::require_readable_game() const {
  if (any_readable_ || named_.empty()) return;
  throw InputError(named_[0].where,
                   named_[0].cause + (count_ > 1 ? "; no other game can be read either" : ""));
}

Json UnreadableGames::json() const {
  Json list = Json::array();
  for (const Flaw& flaw : named_) {
    list.push_back({{"file", printable(flaw.where.source)},
                    {"line", flaw.where.line},
                    {"reason", printable(flaw.cause)}});
  }
  return {{"unreadable_games", count_}, {"unreadable", list}};
}

std::string UnreadableGames::text(bool in_full) const {
  constexpr std::size_t kFew = 20;
  if (count_ == 0) return "";
  const auto shown = std::span(named_).first(std::min(named_.size(), in_full ? kMostNamed : kFew));
  std::string text = fmt::format("\nLeft out {} that cannot be read:\n", counted(count_, "game"));
  for (const Flaw& flaw : shown) text += fmt::format("  {}\n", BadRecord(flaw).what());
  if (const std::int64_t more = count_ - std::ssize(shown); more > 0) {
    text += fmt::format("  and {} more{}\n", with_commas(more),
                        in_full ? "" : "; --top 0 and --json name them");
  }
  return text;
}

}  // namespace spar
