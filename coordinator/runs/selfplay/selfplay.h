// One player's single games, each from an opening of its own, as training data.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "coordinator/model/summary.h"
#include "coordinator/runs/base/run_kind.h"

namespace spar {

// It ends at whichever comes first.
struct SelfPlaySettings {
  std::optional<std::int64_t> games;
  std::optional<std::int64_t> positions;
  Location where;
};

// In plies, with the opening's. A tenth of the games are up to `short_game` long, and a tenth are
// at least `long_game`.
struct GameLengths {
  double mean = 0;
  int min = 0;
  int short_game = 0;
  int median = 0;
  int long_game = 0;
  int max = 0;
};

// docs/selfplay.md describes the fields.
struct SelfPlayResults {
  std::int64_t positions = 0;
  double repeated_positions = 0;
  std::int64_t first_wins = 0;
  std::int64_t draws = 0;
  std::int64_t second_wins = 0;
  std::map<std::string, std::int64_t> endings;
  std::optional<GameLengths> plies;
  bool out_of_openings = false;
};

RunKind selfplay_kind();

// At that many games a second. Nothing for another kind of run, or one without games.
std::optional<double> positions_per_second(const Summary& summary, double games_per_second);

// The views.
void map_fields(SelfPlayResults& results, JsonFields& field);
std::string selfplay_headline(const Summary& summary);
std::string selfplay_text(const Summary& summary, int top);

}  // namespace spar
