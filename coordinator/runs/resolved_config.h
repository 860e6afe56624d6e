// The JSON of a config, as it is stored: with nothing left to defaults or files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coordinator/model/config.h"
#include "coordinator/views/json.h"

namespace spar {

// A key that a later release adds must be left out at its default, or it would outdate older runs.
Json resolved_json(const Config& config);

// What chooses the plies under random_among, besides the engine that the signature stands for.
std::string guide_text(const GameInfo& game);
// The same for the judge of luck.
std::string judge_text(const GameInfo& game);

// Gives the players of `config` the commits that they have in that run, with as many digits.
void keep_commits(const Json& resolved, Config& config);
// Gives `config` what spar chose for that run where its config was silent: the seed, and the judge.
void keep_choices(const Json& resolved, Config& config);

// What readers of a store need of one.
struct StoredConfig {
  struct Player {
    std::string name;
    std::string clock;  // Empty for none.
  };

  int priority = 0;
  int share = 1;
  RuleValues rules;
  std::int64_t games = kMostGames;                  // Of its section. An SPRT need not give any.
  std::int64_t positions = kMostSelfPlayPositions;  // Those that self-play is to make.
  std::vector<Player> players;
};
StoredConfig read_stored_config(std::string_view resolved, std::string_view kind);

}  // namespace spar
