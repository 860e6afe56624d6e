#pragma once

#include <algorithm>
#include <cassert>
#include <memory>
#include <span>

#include "engine/base/words.h"
#include "engine/rules/game.h"
#include "engine/rules/history.h"
#include "engine/rules/perft.h"
#include "engine/rules/rules.h"

namespace spar {

// The Board of any game. It adds the draws by repetition and length to the game's own endings.
template <Rules R>
class BoardOf final : public Board {
 public:
  using State = R::State;
  using Moves = R::Moves;

  BoardOf(const R& rules, const State& state) : rules_(rules), state_(state) {
    begin_turn(find_ending());
  }

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Moves& moves() const { return moves_; }
  // Those with one of the `indexes`, or all if there is none.
  [[nodiscard]] Moves moves_among(std::span<const int> indexes) const {
    Moves chosen;
    for (int index = 0; index < moves_.size(); ++index) {
      if (indexes.empty() || std::ranges::count(indexes, index) > 0)
        chosen.push_back(moves_[index]);
    }
    return chosen;
  }
  // Every position before the present one.
  [[nodiscard]] const History& history() const { return history_; }

  [[nodiscard]] std::unique_ptr<Board> clone() const override {
    return std::make_unique<BoardOf>(*this);
  }

  [[nodiscard]] Side mover() const override { return state_.mover; }
  [[nodiscard]] int ply() const override { return history_.size(); }
  [[nodiscard]] Ending ending() const override { return ending_; }
  [[nodiscard]] std::string position_text() const override { return rules_.position_text(state_); }
  [[nodiscard]] Diagram diagram() const override {
    if constexpr (requires { &R::diagram; }) return rules_.diagram(state_);
    return Board::diagram();
  }
  [[nodiscard]] std::uint64_t hash() const override { return rules_.hash(state_); }
  [[nodiscard]] std::uint64_t symmetric_hash() const override { return symmetric_hash_of(state_); }
  [[nodiscard]] std::uint64_t symmetric_hash_after(int move) const override {
    return symmetric_hash_of(rules_.play(state_, moves_[move]));
  }
  [[nodiscard]] Die die() const override { return rules_.die(); }
  [[nodiscard]] int face() const override { return face_; }
  [[nodiscard]] int legal_count() const override { return moves_.size(); }

  void roll(int face) override {
    face_ = face;
    moves_.clear();
    if (!ending_.over()) legal_moves(rules_, state_, face, moves_);
  }

  [[nodiscard]] std::string move_text(int move) const override {
    return rules_.move_text(state_, moves_[move]);
  }

  [[nodiscard]] std::string wire_text(int move) const override {
    if constexpr (requires { &R::wire_text; }) return rules_.wire_text(state_, moves_[move]);
    return move_text(move);
  }

  [[nodiscard]] std::string pgn_text(int move) const override {
    if constexpr (requires { &R::pgn_text; }) return rules_.pgn_text(state_, moves_[move]);
    return move_text(move);
  }

  [[nodiscard]] int find_move(std::string_view text) const override {
    return index_of(rules_.parse_move(state_, moves_, text));
  }

  [[nodiscard]] std::string_view objection(int from, int to) const override {
    if constexpr (requires { &R::objection; }) return R::objection(state_, moves_, from, to);
    return "";
  }

  [[nodiscard]] int index_of(R::Move move) const {
    return static_cast<int>(std::ranges::find(moves_, move) - moves_.begin());
  }

  void play(int move) override {
    assert(move >= 0 && move < moves_.size());
    history_.push(rules_.hash(state_));
    state_ = rules_.play(state_, moves_[move]);
    begin_turn(find_ending());
  }

  void play_on() override { begin_turn(rules_.ending(state_)); }

  std::size_t skim(std::span<const std::string_view> turns, std::string& written) override {
    const int before = ply();
    if constexpr (requires { &R::plain_move; }) {
      for (const std::string_view turn : turns) {
        const auto move = rules_.plain_move(state_, turn);
        if (!move) break;
        append_word(written, rules_.move_text(state_, *move));
        history_.push(rules_.hash(state_));
        state_ = rules_.play(state_, *move);
      }
    }
    if (ply() > before) begin_turn(find_ending());
    return ply() - before;
  }

  [[nodiscard]] std::uint64_t perft(int depth) const override {
    return depth == 0 ? 1 : spar::perft(rules_, state_, depth);
  }

 private:
  [[nodiscard]] std::uint64_t symmetric_hash_of(const State& state) const {
    if constexpr (requires { rules_.symmetric_hash(state); }) {
      return rules_.symmetric_hash(state);
    } else {
      return rules_.hash(state);
    }
  }

  void begin_turn(Ending ending) {
    ending_ = ending;
    moves_.clear();
    if (rules_.die().size() == 1) roll(0);
  }

  [[nodiscard]] Ending find_ending() const {
    if (const Ending own = rules_.ending(state_); own.over()) return own;
    if (const std::string_view cause = called_draw(rules_, state_); !cause.empty()) {
      return {.result = Result::kDraw, .cause = cause};
    }
    const DrawRules draws = rules_.draw_rules();
    if (history_.occurrences(rules_.hash(state_)) + 1 == draws.repetitions) {
      return {.result = Result::kDraw, .cause = kByRepetition};
    }
    if (history_.size() >= draws.max_plies) return {.result = Result::kDraw, .cause = kByMaxPlies};
    return {};
  }

  R rules_;
  State state_;
  History history_;
  Ending ending_;
  int face_ = 0;
  Moves moves_{};
};

// Of a board whose game has those rules.
template <Rules R>
const BoardOf<R>& board_as(const Board& board) {
  return dynamic_cast<const BoardOf<R>&>(board);
}

}  // namespace spar
