// A run's config, resolved and checked: defaults are filled in, and files are read.
#pragma once

#include <any>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/input_error.h"
#include "engine/base/input_file.h"
#include "engine/base/program.h"
#include "engine/base/ref.h"
#include "engine/protocol/engine_option.h"
#include "engine/protocol/protocol.h"
#include "engine/search/guide.h"

namespace spar {

class Book;

inline constexpr std::int64_t kMostGames = 1'000'000'000;
inline constexpr std::int64_t kMostSelfPlayPositions = 100'000'000'000;

// A file that is given to an engine's build.
struct Network {
  std::string name;  // For people.
  std::string digest;
  SharedBytes bytes;  // Null if the run is submitted, since the store then has them.
};

// A UCI, UGI or UAI engine: a command of the config's own, or an engine of each worker's list.
struct External {
  Location where;
  Protocol protocol = Protocol::kUci;
  bool is_submitted = false;  // If so, the files that its options name are carried with the run.
  std::string command;        // As it was written; empty for an engine of the list.
  std::string engine;         // Its name to workers.
  std::string ref;            // The branch or tag that was written, if one was.
  std::string commit;         // Empty until that is resolved.
  Network network;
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

  // Its branch or tag, or else its hash.
  [[nodiscard]] Ref written() const {
    return {.engine = engine, .name = ref.empty() ? commit : ref};
  }
  [[nodiscard]] bool is_built() const { return !ref.empty() || !commit.empty(); }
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

// Of a lead for either side.
struct ScoreWindow {
  int low = 0;
  int high = 0;
};

struct StartFrom {
  Location where;
  std::string position;                // In standard form; empty for the start.
  std::string moves;                   // In standard notation.
  std::optional<InputFile> book_file;  // In place of those two.
  int book_plies = kMostPlies;
  int random_plies = 0;
  std::optional<Location> random_plies_at;  // If the config gives them.
  int random_among = 0;
  int starts = 1;             // How many of the game's own start positions are drawn from.
  bool genfens = false;       // Whether the first player makes the openings.
  std::string genfens_words;  // What follows the usual ones in its command.
  std::optional<ScoreWindow> scores;

  // These are set when the run is prepared.
  std::shared_ptr<const Book> book;
  std::string book_digest;

  [[nodiscard]] bool needs_workers() const { return genfens || scores; }
};

// As in batch.proto.
struct Adjudication {
  int score = 0;
  int moves = 0;
  int after_plies = 0;
};

struct Config {
  const GameInfo* game = nullptr;
  std::string name;
  int priority = 0;
  int share = 1;  // Of the cores, among runs of its priority.
  bool scales_clocks = true;
  bool is_speed_of_bench = false;  // If not, `speed` is the built-in engine's.
  // Otherwise spar chooses the seed and the judge.
  bool is_seed_given = false;
  bool is_luck_given = false;
  std::int64_t speed = 0;  // At which its clocks hold as written; 0 for that of its first worker.
  RuleValues rules;
  std::uint64_t seed = 1;
  StartFrom start_from;
  std::vector<std::string> opening_name_files;  // Without their folders.
  std::vector<SharedPlayer> players;
  std::optional<Adjudication> resign;
  std::optional<Adjudication> draw;
  int tablebases = 0;   // The most men of an ending that they decide.
  int judge_nodes = 0;  // Of each search that judges the luck of a roll; 0 if none is judged.

  // For a test in stages: its place among them, the run of the stage before, and the stage that
  // follows for each player who may win this one.
  int stage = 1;
  std::int64_t after = 0;
  std::map<std::string, std::shared_ptr<const Config>> next_stages;

  std::string_view kind;
  bool is_self_play = false;  // If so, the first player plays both sides.
  bool keeps_times = true;    // Of each move.
  std::any settings;          // The section of its kind, as a type of that kind's own.

  template <class Settings>
  [[nodiscard]] const Settings& settings_as() const {
    return std::any_cast<const Settings&>(settings);
  }

  [[nodiscard]] Guide guide() const;
  // How many different openings there are, unless random plies, genfens or dice make more.
  [[nodiscard]] std::optional<std::int64_t> count_openings() const;
  [[nodiscard]] std::span<const SharedPlayer> playing() const;
  // The cores that one game takes. Players think in turn, so it is the most that any of them needs.
  [[nodiscard]] int threads() const;
  [[nodiscard]] bool is_timed() const;
  // The player whose bench scales the clocks, if it has one: the last that workers list. Null if
  // clocks are not scaled that way.
  [[nodiscard]] const Player* yardstick() const;
  [[nodiscard]] bool has_external() const;
  // As a player, to guide the openings, or to judge luck.
  [[nodiscard]] bool uses_built_in_engine() const;
  // Whether every worker must play the very same games.
  [[nodiscard]] bool is_repeatable() const { return !is_timed() && !has_external(); }
};

}  // namespace spar
