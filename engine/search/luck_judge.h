#pragma once

#include <cstdint>
#include <memory>

#include "engine/rules/game.h"

namespace spar {

inline constexpr int kLuckPerPoint = 10'000;

// Measures the luck of a game's rolls. That of one roll is the mover's winning chance under the
// face that came, less the mean over all faces, as a small search finds them. The searches do not
// depend on the roll or the players, so its expectation is zero however wrong they are.
class LuckJudge {
 public:
  // Raise this with any change to what it finds. It is part of a run's identity.
  static constexpr int kRevision = 1;

  // For one game, which must have a die. It searches `nodes` for each face.
  LuckJudge(const Game& game, const BuiltIn& setting, int nodes);

  // Adds the luck of the face that is rolled.
  void judge(const Board& board);
  // That of the first player, so far.
  [[nodiscard]] int luck() const;

 private:
  std::unique_ptr<Engine> engine_;
  std::int64_t faces_;
  std::int64_t luck_ = 0;  // In winning chances, times the faces.
};

}  // namespace spar
