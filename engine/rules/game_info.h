// What a game says about itself: its name, capabilities, rule options and weights.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/built_in.h"
#include "engine/rules/presentation.h"

namespace spar {

class Game;

inline constexpr int kMostPlies = 10'000;

// One of `choices`, or if there are none, a whole number from `min` to `max`.
struct RuleOption {
  std::string_view name;
  std::string_view meaning;
  std::string_view usual;
  std::vector<std::string_view> choices;
  int min = 0;
  int max = 0;
};

// The option that every game has.
RuleOption max_plies_option(std::string_view usual);

// A valid value for every rule option of one game. Made by GameInfo::usual_rules and set_rule.
using RuleValues = std::map<std::string, std::string, std::less<>>;

int max_plies_of(const RuleValues& values);

struct GameInfo {
  std::string_view name;
  std::string_view title;
  std::string_view rules_source;
  Presentation presentation;

  // What spar has for the game. An engine needs an evaluation, and that needs rules.
  bool has_rules = true;       // Legal moves and endings. Without them, the engines are asked.
  bool has_evaluation = true;  // Weights, and Game::count_terms and is_quiet to fit them.
  bool has_engine = true;      // Game::engine, with its search constants and signature.
  // Raise this with any change, outside the engine, to the course of a game: legal moves and their
  // order, endings, notation, dice, or unguided random openings. It is part of a run's identity.
  int rules_revision = 1;

  std::vector<RuleOption> rules;
  std::span<const WeightInfo> weights;
  std::span<const NamedWeight> tuned;
  std::vector<ConstantOverride> search;
  int random_plies = 0;  // Enough that openings seldom repeat.
  // With a die: how many games one is worth once the smallest judge has taken out its luck.
  double luck_worth = 1;
  int bench_depth = 0;  // Of the perft in `spar bench`.
  int bench_games = 60;
  bool is_chess = false;  // Or Chess960: with FEN and SAN, and draws that must be claimed.
  std::string_view protocol = "ugi";  // That its engines speak as a rule.
  std::string_view variant_option;    // The option that switches an engine to this game, if any.
  std::vector<std::string_view> variant_names;  // In PGN's Variant tag, besides its name and title.
  std::unique_ptr<Game> (*make)(const GameInfo&, const RuleValues&) = nullptr;

  [[nodiscard]] RuleValues usual_rules() const;
  // All three have the usual search. The blank engine's weights are 0.
  [[nodiscard]] BuiltIn blank_engine() const;
  [[nodiscard]] BuiltIn plain_engine() const;
  [[nodiscard]] BuiltIn tuned_engine() const;
  [[nodiscard]] std::vector<Tunable> tunables() const;

  // These throw InputError for a name or value that the game does not have.
  void set_rule(RuleValues& values, std::string_view option, std::string_view value) const;
  [[nodiscard]] Tunable find_tunable(std::string_view tunable) const;
};

}  // namespace spar
