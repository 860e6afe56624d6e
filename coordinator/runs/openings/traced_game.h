#pragma once

#include <cstdint>
#include <vector>

#include "coordinator/model/games.h"

namespace spar {

// A game and the positions of its first plies. Any thread can make one.
struct TracedGame {
  struct Step {
    std::uint64_t key = 0;  // As position_key gives it.
    int face = 0;

    bool operator==(const Step&) const = default;
  };

  PlayedGame played;
  std::uint64_t start = 0;
  std::vector<Step> steps;
  std::uint64_t fingerprint = 0;  // Equal for repeats by the same players.
};

// Is shown a game's boards as it is replayed.
class Tracer {
 public:
  explicit Tracer(int plies) : plies_(plies) { traced_.steps.reserve(plies); }

  // Takes the first board, and then the board after each move. False once it has seen enough:
  // `plies`, or an ending, even one that people played on through.
  bool add(const Board& board, int face);
  // `played` is in standard notation.
  TracedGame finish(PlayedGame played);

 private:
  TracedGame traced_;
  int plies_;
  Result ending_ = Result::kUnfinished;
};

// `played` is legal under `game`.
TracedGame trace(const Game& game, PlayedGame played, int plies);

}  // namespace spar
