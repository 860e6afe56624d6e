// A run's config, resolved and checked: defaults are filled in, and files are read.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "coordinator/stats/sprt.h"
#include "engine/external/program.h"
#include "engine/game/game_info.h"
#include "engine/game/opening.h"
#include "engine/game/weights.h"
#include "engine/input/input_error.h"
#include "engine/protocol/engine_option.h"
#include "engine/protocol/protocol.h"
#include "engine/search/limit.h"

namespace spar {

class Book;
class OpeningTree;

inline constexpr std::int64_t kMostGames = 1'000'000'000;

// A UCI or UGI engine: a command of the config's own, or an engine of each worker's list.
struct External {
  Location where;
  Protocol protocol = Protocol::kUci;
  bool is_submitted = false;  // If so, the files that its options name are carried with the run.
  std::string command;        // As it was written; empty for an engine of the list.
  std::string engine;         // Its name to workers.
  std::string commit;
  std::int64_t bench = 0;
  std::string recipe;  // Of a repository in this machine's own list.
  // Both are known for a command, and for a program in this machine's own list.
  std::optional<Program> program;
  std::string digest;
  Duration margin{};
  Duration timeout{};
  // By option_key: where each option was written, and a hash of the file that it names, if any.
  std::map<std::string, Location> option_places;
  std::map<std::string, std::string> option_files;
};

struct Player {
  std::string name;
  BuiltIn built_in;
  std::string source;                        // Of weights or options, for people: "tuned", a path.
  std::vector<std::filesystem::path> files;  // That they were read from.
  Limit limit;
  // In place of built_in.
  std::shared_ptr<const External> external;
  OptionValues options;

  // The cores that it thinks on, by its option Threads.
  [[nodiscard]] int threads() const;
};

// Many games share a player, and a batch lists each one once.
using SharedPlayer = std::shared_ptr<const Player>;

struct StartFrom {
  std::string position;              // In standard form; empty for the start.
  std::string moves;                 // In standard notation.
  std::shared_ptr<const Book> book;  // In place of those two.
  std::filesystem::path book_file;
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
  bool gauntlet = false;  // Otherwise a round robin.
};

// What a tune may change: a knob of the built-in engine, or an option of an external one.
struct Parameter {
  Location where;
  std::string name;
  std::optional<Knob> knob;
  bool is_integer = true;
  double start = 0;
  double min = 0;
  double max = 0;
  // If so, min and max only say how far from the start it is worth looking, and bind no fit.
  bool has_guessed_range = false;
  bool has_guessed_type = false;
  // SPSA's last probe width, and its last step in units of that width squared.
  std::optional<double> c_end;
  std::optional<double> r_end;

  [[nodiscard]] bool is_weight() const { return knob && knob->is_weight; }
  [[nodiscard]] std::string text(double value) const;
};

enum class TuneMethod : std::uint8_t { kRegression, kAdaptive, kSpsa, kRegressionThenAdaptive };
inline constexpr std::array<std::string_view, 4> kTuneMethods = {"regression", "adaptive", "spsa",
                                                                 "regression+adaptive"};

struct TuneSettings {
  static constexpr std::string_view kKind = "tune";

  std::int64_t games = 0;
  std::int64_t check_games = 0;
  // The matches against the start during the tune, and the games of each. `games` includes them.
  std::int64_t progress_checks = 0;
  std::int64_t progress_games = 0;

  TuneMethod method = TuneMethod::kRegression;
  std::vector<Parameter> parameters;
  std::filesystem::path parameters_file;  // If they were read from one.
  // The games to learn from: first these of self-play, then these pairs between probes.
  std::int64_t regression_games = 0;
  std::int64_t pairs = 0;
  std::int64_t window = 0;  // The pairs that may be in play at once.

  std::vector<std::string> unused_keys;  // That were given, but are for another method.
  std::vector<std::string> left_out;     // Parameters that are listed, but not chosen.

  [[nodiscard]] std::int64_t learning_games() const { return regression_games + (2 * pairs); }
  [[nodiscard]] std::string_view method_name() const {
    return kTuneMethods.at(static_cast<std::size_t>(method));
  }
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
  int share = 1;  // Of the cores, among runs of its priority.
  bool scales_clocks = true;
  std::int64_t speed = 0;  // At which its clocks hold as written; 0 for that of its first worker.
  RuleValues rules;
  std::uint64_t seed = 0;
  StartFrom start_from;
  std::vector<SharedPlayer> players;
  std::optional<Adjudication> resign;
  std::optional<Adjudication> draw;
  std::variant<MatchSettings, TuneSettings, OpeningsSettings> settings;

  [[nodiscard]] Guide guide() const;
  // All the players of a match, and otherwise the first.
  [[nodiscard]] std::span<const SharedPlayer> playing() const;
  // The cores that one game takes. Players think in turn, so it is the most that any of them needs.
  [[nodiscard]] int threads() const;
  [[nodiscard]] bool is_timed() const;
  [[nodiscard]] bool has_external() const;
  // Whether every worker must play the very same games.
  [[nodiscard]] bool is_repeatable() const { return !is_timed() && !has_external(); }

  [[nodiscard]] std::string_view kind() const {
    return std::visit([](const auto& chosen) { return chosen.kKind; }, settings);
  }
};

}  // namespace spar
