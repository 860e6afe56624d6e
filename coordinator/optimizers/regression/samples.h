#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "coordinator/model/analysis.h"
#include "coordinator/model/games.h"

namespace spar {

// This bounds the coordinator's memory and the time of a fit, whatever the budget.
inline constexpr std::int64_t kMostPositions = 250'000;
// The positions of a game share its result, so more of them would add little.
inline constexpr int kMostSamplesOfAGame = 32;

// What came of a position.
struct Label {
  Side mover = kFirst;      // A guess, in a game whose rules spar does not know.
  double result = 0;        // The mover's share of the point.
  std::uint64_t group = 0;  // Equal for positions whose results are not independent.
  // Those of its game, if it has any, and the index of its own.
  std::shared_ptr<const std::vector<int>> scores;
  std::size_t turn = 0;
};

// A position to fit.
struct Sample {
  Analysis::Position position;
  Label label;
};

using Samples = std::vector<Sample>;

// At most `most` of the quiet positions after the opening, drawn at random, in the game's order.
// They have neither group nor scores yet.
Samples sample_game(const Game& game, const PlayedGame& played, std::size_t most);

// The positions of at most `most` samples, evenly spaced.
std::vector<Analysis::Position> spread_positions(const Samples& samples, std::size_t most);

}  // namespace spar
