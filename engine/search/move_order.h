#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/rules/limit.h"
#include "engine/rules/search_constants.h"
#include "engine/search/evaluator.h"
#include "engine/search/move_queue.h"

namespace spar {

inline constexpr int kMaxHistory = 1 << 13;

// Move ordering. The table move comes first. The merit of the others is the sum of the game's own
// move score, the killer heuristic and the history heuristic.
template <Rules R>
class MoveOrder {
 public:
  using Move = R::Move;
  using Queue = MoveQueue<R::Moves::kCapacity>;

  explicit MoveOrder(const SearchConstants& constants)
      : killer_merit_(constants[kKillerMerit] * kMaxHistory / 64),
        second_killer_merit_(constants[kSecondKillerMerit] * kMaxHistory / 64),
        move_score_scale_(constants[kMoveScoreScale]),
        history_rate_(constants[kHistoryRate]),
        history_penalty_(constants[kHistoryPenalty]),
        gain_rate_(constants[kGainRate]) {}

  [[nodiscard]] int merit(Side mover, const Move& move, int move_score, const Move& table_move,
                          int ply) const {
    return history_[mover][move.slot()] + ((move_score * move_score_scale_) >> 6) +
           (move == table_move ? kTableMoveMerit : 0) +
           (move == killers_[ply][0] ? killer_merit_ : 0) +
           (move == killers_[ply][1] ? second_killer_merit_ : 0);
  }

  void rank(Side mover, const R::Moves& moves, const auto& score_move, Move table_move, int ply,
            Queue& queue) const {
    queue.fill(moves.size(), [&](int index) {
      return merit(mover, moves[index], score_move(moves[index]), table_move, ply);
    });
  }

  void reward(Side mover, Move move, int depth, int ply) {
    if (killers_[ply][0] != move) killers_[ply] = {move, killers_[ply][0]};
    shift(history_[mover][move.slot()], kMaxHistory, depth * depth * history_rate_);
  }

  void penalise(Side mover, const Move& move, int depth) {
    shift(history_[mover][move.slot()], -kMaxHistory, depth * depth * history_penalty_);
  }

  // The history also learns from what each move does to the static evaluation. That is known long
  // before a move has caused a cut-off.
  void note_move(int ply, const Move& move, int score_before) {
    line_[ply] = {.slot = move.slot(), .score_before = score_before};
  }
  // Both scores are for the side that moved.
  void note_outcome(Side mover, int ply, int score_after) {
    if (gain_rate_ == 0) return;
    const int gain = score_after - line_[ply].score_before;
    shift(history_[mover][line_[ply].slot], gain > 0 ? kMaxHistory : -kMaxHistory,
          std::min(std::abs(gain), 400) * gain_rate_ / 256);
  }

 private:
  struct Played {
    int slot = 0;
    int score_before = 0;
  };

  // More than all else can add up to, whatever the constants.
  static constexpr int kTableMoveMerit = 24 * kMaxHistory;

  // History gravity: moving `share` 1024ths of the way to `goal` keeps the value bounded.
  static void shift(std::int16_t& past, int goal, int share) {
    past = static_cast<std::int16_t>(past + ((goal - past) * std::min(share, 512) / 1024));
  }

  int killer_merit_;
  int second_killer_merit_;
  int move_score_scale_;
  int history_rate_;
  int history_penalty_;
  int gain_rate_;
  std::array<Played, kMaxDepth + 1> line_{};
  std::array<std::array<Move, 2>, kMaxDepth + 1> killers_{};
  std::array<std::array<std::int16_t, kMoveSlots>, 2> history_{};
};

}  // namespace spar
