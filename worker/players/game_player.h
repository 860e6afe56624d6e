#pragma once

#include <atomic>
#include <memory>

#include "engine/protocol/position_line.h"
#include "engine/rules/game.h"
#include "spar/v1/batch.pb.h"
#include "worker/players/external/engine_pool.h"

namespace spar {

struct Reply {
  int move = 0;
  Info info;
  Duration used{};
};

// A player in one game, with its engine and its clock.
class GamePlayer {
 public:
  // The game, the player and the pool must outlive this. Throws if the player is malformed. The
  // built-in engine stops its searches by `search_time`, and is charged `processor_time`.
  GamePlayer(const Game& game, const v1::Player& player, EnginePool& engines, Now search_time,
             Now processor_time);

  [[nodiscard]] const std::string& name() const { return player_->name(); }
  [[nodiscard]] bool is_timed() const { return limit_.timed(); }
  // Null for the built-in engine.
  [[nodiscard]] ExternalEngine* external() const { return external_.get(); }

  // Both choose a move for `side` and charge it to the clock. They throw Fault and Abandoned.
  Reply search(const Board& board, const std::atomic<bool>& stop);
  Reply ask(const Board& board, Side side, const PositionLine& position,
            const GamePlayer& opponent);

  // Returns the engine to the pool. Without this call, its process ends with the player.
  void release();

 private:
  [[nodiscard]] Go go_for(const Board& board, Side side, const GamePlayer& opponent) const;
  [[nodiscard]] std::optional<Duration> time_allowed() const;

  const Game* game_;
  const v1::Player* player_;
  EnginePool* engines_;
  Now processor_time_;
  Limit limit_;
  Clock clock_;
  std::unique_ptr<Engine> built_in_;
  std::unique_ptr<ExternalEngine> external_;
};

}  // namespace spar
