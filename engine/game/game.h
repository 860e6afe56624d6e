// The Game seam, from the outside: any game, with its types erased. Calls here are virtual and
// come once a move; the work behind each is compiled for the game.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "engine/game/die.h"
#include "engine/game/game_info.h"
#include "engine/game/result.h"
#include "engine/game/weights.h"
#include "engine/instruction_set.h"
#include "engine/interface.h"
#include "engine/search/limit.h"

namespace spar {

// One game in progress, and its referee. A turn is roll() and then play(); without a die the roll
// may be left out. A move is an index below legal_count().
class Board : public Interface {
 public:
  [[nodiscard]] virtual std::unique_ptr<Board> clone() const = 0;

  [[nodiscard]] virtual Side mover() const = 0;
  [[nodiscard]] virtual int ply() const = 0;
  [[nodiscard]] virtual Ending ending() const = 0;
  [[nodiscard]] virtual std::string position_text() const = 0;

  // Equal for a position and its mirror images.
  [[nodiscard]] virtual std::uint64_t symmetric_hash() const = 0;

  [[nodiscard]] virtual Die die() const = 0;
  [[nodiscard]] bool has_die() const { return die().size() > 1; }
  virtual void roll(int face) = 0;
  [[nodiscard]] virtual int face() const = 0;

  // 0 when the game is over or the die is not yet rolled.
  [[nodiscard]] virtual int legal_count() const = 0;
  [[nodiscard]] virtual std::string move_text(int move) const = 0;
  // The same as UCI and UGI write it, and as PGN does.
  [[nodiscard]] virtual std::string wire_text(int move) const { return move_text(move); }
  [[nodiscard]] virtual std::string pgn_text(int move) const { return move_text(move); }
  // Throws InputError, saying why the text is no legal move.
  [[nodiscard]] virtual int find_move(std::string_view text) const = 0;
  virtual void play(int move) = 0;

  // Sets aside a draw that leaves legal moves, as by repetition, so that the game can go on.
  virtual void play_on() = 0;

  // The sequences of exactly `depth` plies from here, whatever came before.
  [[nodiscard]] virtual std::uint64_t perft(int depth) const = 0;
};

struct Choice {
  int move = 0;
  int score = 0;  // For the mover; see search/score.h.
  int depth = 0;  // Of the last full iteration.
  std::int64_t nodes = 0;
};

// The built-in player of one side of one game. It learns from move to move, so making a new one
// for each game is what makes a game independent of those before it.
class Engine : public Interface {
 public:
  // `board` must be of the same Game and have a legal move. `clock` is read under a clock limit
  // only. Setting `stop` cuts the search short.
  virtual Choice choose(const Board& board, Clock clock, const std::atomic<bool>& stop) = 0;

  // From now on, `watcher` is shown the choice so far after each full iteration.
  void watch(std::function<void(const Choice&)> watcher) { watcher_ = std::move(watcher); }

 protected:
  void show(const Choice& choice) const {
    if (watcher_) watcher_(choice);
  }

 private:
  std::function<void(const Choice&)> watcher_;
};

// A game under one choice of rule options. Safe to share between threads.
class Game : public Interface {
 public:
  [[nodiscard]] virtual const GameInfo& info() const = 0;

  // The empty position is the start. Throws InputError.
  [[nodiscard]] virtual std::unique_ptr<Board> board(std::string_view position) const = 0;
  [[nodiscard]] bool has_die() const { return board("")->has_die(); }
  [[nodiscard]] virtual std::unique_ptr<Engine> engine(const BuiltIn& setting, const Limit& limit,
                                                       Now now) const = 0;
  // The one that its perft and search use here; see instruction_set.h.
  [[nodiscard]] virtual std::string_view instruction_set() const { return Portable::kName; }

  // Sets the term of each weight, so that their dot product, rounded, is the evaluation.
  virtual void count_terms(const Board& board, std::span<double> terms) const = 0;
  // Whether the evaluation can be taken at its word where `move` is the best: the mover is free to
  // stand still, and the move is none that the quiescence search would try.
  [[nodiscard]] virtual bool is_quiet(const Board& board, int move) const = 0;
};

}  // namespace spar
