// A run's config, resolved and checked: defaults are filled in, and files are read.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/game/game_info.h"
#include "engine/game/weights.h"
#include "engine/search/limit.h"

namespace spar {

inline constexpr std::int64_t kMostGames = 1'000'000'000;

struct Player {
  std::string name;
  Weights weights;
  std::string weights_source;  // For people: "tuned", a path, and so on.
  Limit limit;
};

// Many games share a player, and a batch lists each one once.
using SharedPlayer = std::shared_ptr<const Player>;

struct StartFrom {
  std::string position;  // In standard form; empty for the start.
  std::string moves;     // In standard notation.
  int random_plies = 0;
};

struct MatchSettings {
  static constexpr std::string_view kKind = "match";

  std::int64_t games = 0;
};

struct TuneSettings {
  static constexpr std::string_view kKind = "tune";

  std::int64_t games = 0;
  std::int64_t check_games = 0;
};

struct Config {
  const GameInfo* game = nullptr;
  std::string name;
  int priority = 0;
  RuleValues rules;
  std::uint64_t seed = 0;
  StartFrom start_from;
  std::vector<SharedPlayer> players;
  std::variant<MatchSettings, TuneSettings> settings;

  [[nodiscard]] std::string_view kind() const {
    return std::visit([](const auto& chosen) { return chosen.kKind; }, settings);
  }
};

}  // namespace spar
