#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/rules/game.h"

namespace spar {

inline constexpr int kTopLevel = 7;
inline constexpr int kUsualLevel = 3;
inline constexpr int kMostHumanGameSeed = 2'000'000'000;

// The engine's strength against a person: ten times the nodes for each level from 1.
Limit limit_of_level(int level);

inline bool must_pass(const Board& board) {
  return board.move_text(0) == "pass" || board.move_text(0) == "0000";
}

// A game between a person and the engine. The die is rolled as soon as a turn begins, and depends
// on the seed and the ply alone, so taking a move back does not change it.
class HumanGame {
 public:
  // The game must outlive this. Without a position, the seed chooses among its starts. Throws
  // InputError for a bad position.
  HumanGame(const Game& game, std::string position, std::uint64_t seed);

  [[nodiscard]] const Board& board() const { return *board_; }
  [[nodiscard]] const std::string& position() const { return position_; }
  // With their rolls, and single spaces between them.
  [[nodiscard]] const std::string& turns() const { return turns_; }

  // The move is without its roll. These two throw InputError if there is no such move.
  void play(std::string_view move);
  [[nodiscard]] SearchResult think(const BuiltIn& setting, const Limit& limit,
                                   const std::atomic<bool>& stop) const;
  void play(int move);
  // To before the last turn of `side` that was no pass. False if there was none.
  bool take_back(Side side);

 private:
  void refuse_if_over() const;

  const Game* game_;
  std::string position_;
  std::uint64_t seed_;
  std::unique_ptr<Board> board_;
  std::vector<int> moves_;
  std::string turns_;
};

}  // namespace spar
