#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.h"
#include "engine/records/record.h"
#include "engine/rules/game_info.h"

namespace spar {

// Chooses games by their players, ratings and date. One that lacks what is asked about is left out.
class GameFilter {
 public:
  static std::vector<Option> player_options();
  static std::vector<Option> tag_options();

  // Throws InputError.
  GameFilter(const Arguments& arguments, const GameInfo& game);

  [[nodiscard]] bool accepts(const Record& record) const;
  [[nodiscard]] bool accepts_players(std::string_view first, std::string_view second) const;

 private:
  [[nodiscard]] bool accepts_rating(std::string_view rating) const;
  [[nodiscard]] bool accepts_date(std::string_view date) const;

  std::vector<std::string> players_;
  std::optional<Side> side_;
  std::optional<int> min_elo_;
  std::optional<int> max_elo_;
  std::optional<int> since_;  // As in 20240131.
  std::optional<int> until_;
};

}  // namespace spar
