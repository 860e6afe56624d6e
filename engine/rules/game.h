// The interfaces of any game: its rules, evaluation and engine. A virtual call comes once a move,
// and the work behind it is compiled for the game; see rules.h.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/instruction_set.h"
#include "engine/base/interface.h"
#include "engine/rules/diagram.h"
#include "engine/rules/die.h"
#include "engine/rules/game_info.h"
#include "engine/rules/limit.h"
#include "engine/rules/result.h"
#include "engine/rules/weights.h"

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
  [[nodiscard]] virtual Diagram diagram() const { return diagram_of(position_text()); }

  [[nodiscard]] virtual std::uint64_t hash() const { return symmetric_hash(); }
  // Equal for a position and its mirror images. It must never change; see position_key.
  [[nodiscard]] virtual std::uint64_t symmetric_hash() const = 0;
  [[nodiscard]] virtual std::uint64_t symmetric_hash_after(int move) const {
    const auto next = clone();
    next->play(move);
    return next->symmetric_hash();
  }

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
  // For people: a sentence on the rule, such as check, that now keeps the mover's piece from going
  // there. Empty if nothing does but the die, or the way that it moves.
  [[nodiscard]] virtual std::string_view objection(int /*from*/, int /*to*/) const { return ""; }
  virtual void play(int move) = 0;

  // Ignores a draw that leaves legal moves, as by repetition, so that the game can go on.
  virtual void play_on() = 0;

  // A faster way through a record: plays on for as long as the game can read the `turns` without
  // listing moves, appends them to `written` in standard notation, and returns their number.
  virtual std::size_t skim(std::span<const std::string_view> /*turns*/, std::string& /*written*/) {
    return 0;
  }

  // The sequences of exactly `depth` plies from here, whatever came before.
  [[nodiscard]] virtual std::uint64_t perft(int depth) const = 0;
};

struct SearchResult {
  int move = 0;
  int score = 0;  // For the mover; see search/score.h.
  int depth = 0;  // Of the last full iteration.
  std::int64_t nodes = 0;
};

// The built-in player of one side of one game. It keeps its tables between moves, so each game gets
// a new one, and does not depend on those before it.
class Engine : public Interface {
 public:
  using OnIteration = std::function<void(const SearchResult&)>;

  // `board` must be of the same Game and have a legal move. The choice is among `root_moves`, if
  // there are any. `clock` is read under a clock limit only. Setting `stop` cuts the search short.
  // `report` gets the result of each full iteration.
  virtual SearchResult search(const Board& board, std::span<const int> root_moves, Clock clock,
                              const std::atomic<bool>& stop, const OnIteration& report) = 0;
  SearchResult choose(const Board& board, Clock clock, const std::atomic<bool>& stop) {
    return search(board, {}, clock, stop, [](const SearchResult&) {});
  }
};

// A game under one choice of rule options. Safe to share between threads.
class Game : public Interface {
 public:
  [[nodiscard]] virtual const GameInfo& info() const = 0;

  // The empty position is the start. Throws InputError.
  [[nodiscard]] virtual std::unique_ptr<Board> board(std::string_view position) const = 0;
  // Where a game begins if no position is given. Most games have one start, the empty position.
  [[nodiscard]] virtual int start_count() const { return 1; }
  [[nodiscard]] virtual std::string numbered_start(int /*number*/) const { return ""; }
  [[nodiscard]] bool has_die() const { return board("")->has_die(); }
  // Needs GameInfo::has_engine.
  [[nodiscard]] virtual std::unique_ptr<Engine> engine(const BuiltIn& setting, const Limit& limit,
                                                       Now now) const = 0;
  // The one that its perft and search use on this processor.
  [[nodiscard]] virtual std::string_view instruction_set() const { return Portable::kName; }

  // False if the search has no use for the constant in this game, with a die or without.
  [[nodiscard]] virtual bool heeds(SearchConstant /*constant*/) const { return true; }

  // These two need GameInfo::has_evaluation.
  // Sets the term of each weight, so that their dot product, rounded, is the evaluation.
  virtual void count_terms(const Board& board, std::span<double> terms) const = 0;
  // Whether a position with this best move is quiet, and so fit for training: the mover may stand
  // pat, and the quiescence search would not try the move.
  [[nodiscard]] virtual bool is_quiet(const Board& board, int move) const = 0;
};

inline std::unique_ptr<Game> make_game(const GameInfo& info, const RuleValues& rules) {
  return info.make(info, rules);
}

inline std::unique_ptr<Game> make_game(const GameInfo& info) {
  return make_game(info, info.usual_rules());
}

}  // namespace spar
