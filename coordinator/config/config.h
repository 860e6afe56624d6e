// A run's config, resolved and checked: defaults are filled in, and files are read.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "coordinator/stats/sprt.h"
#include "engine/game/game_info.h"
#include "engine/game/opening.h"
#include "engine/game/weights.h"
#include "engine/search/limit.h"

namespace spar {

class Book;
class OpeningTree;

inline constexpr std::int64_t kMostGames = 1'000'000'000;

struct Player {
  std::string name;
  Weights weights;
  std::string weights_source;  // For people: "tuned", a path, and so on.
  std::vector<std::filesystem::path> weights_files;
  Limit limit;
};

// Many games share a player, and a batch lists each one once.
using SharedPlayer = std::shared_ptr<const Player>;

struct StartFrom {
  std::string position;              // In standard form; empty for the start.
  std::string moves;                 // In standard notation.
  std::shared_ptr<const Book> book;  // In place of those two.
  int random_plies = 0;
  int random_among = 0;
};

// As in batch.proto.
struct Adjudication {
  int score = 0;
  int moves = 0;
  int after_plies = 0;
};

struct MatchSettings {
  static constexpr std::string_view kKind = "match";

  std::optional<std::int64_t> games;  // Of each pairing. Only an SPRT may go without.
  std::optional<Sprt> sprt;
  bool gauntlet = false;           // Otherwise a round robin.
  std::int64_t first_opening = 0;  // Lets a closing match begin where its tune left off.
};

struct TuneSettings {
  static constexpr std::string_view kKind = "tune";

  std::int64_t games = 0;
  std::int64_t check_games = 0;
};

struct OpeningsSettings {
  static constexpr std::string_view kKind = "openings";

  std::int64_t games = 0;
  int plies = 0;
  std::shared_ptr<const OpeningTree> tree;  // Every line of up to `plies`.
};

inline constexpr std::array kRunKinds = {TuneSettings::kKind, MatchSettings::kKind,
                                         OpeningsSettings::kKind};

struct Config {
  const GameInfo* game = nullptr;
  std::string name;
  int priority = 0;
  RuleValues rules;
  std::uint64_t seed = 0;
  StartFrom start_from;
  std::vector<SharedPlayer> players;
  std::optional<Adjudication> resign;
  std::optional<Adjudication> draw;
  std::variant<MatchSettings, TuneSettings, OpeningsSettings> settings;

  [[nodiscard]] Guide guide() const {
    return {.among = start_from.random_among, .weights = players[0]->weights};
  }

  [[nodiscard]] std::string_view kind() const {
    return std::visit([](const auto& chosen) { return chosen.kKind; }, settings);
  }
};

}  // namespace spar
