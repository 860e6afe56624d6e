// The Game seam, from the inside: what a game supplies so that the referee, perft and the search
// can be compiled for it. game.h is the same seam from the outside.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "engine/game/die.h"
#include "engine/game/game_info.h"
#include "engine/game/result.h"
#include "engine/game/weights.h"

namespace spar {

// The draws that depend on a game's past, which a State does not hold.
struct DrawRules {
  int repetitions = 0;  // This occurrence of a position draws; 0 for never.
  int max_plies = 0;

  // Before the cap draws the game. Another runner may play on past it, and then there is none.
  [[nodiscard]] int plies_left(int ply) const {
    return ply < max_plies ? max_plies - ply : kMostPlies;
  }
};

// An object of a Rules type is one game under one choice of rule options.
//
// A State is a position before the roll, small enough to copy for every move. A Move is any small
// value, so it can hold a count of lifted pieces or a capture path. A turn with nothing to play
// has exactly one move, the pass, which is Move{}.
//
// A game may add any of these:
//   symmetric_hash(state)    equal for mirror images
//   called_draw(state)       the cause of a draw that leaves legal moves, which perft ignores
//   wire_text(state, move)   for UCI and UGI, if not as in move_text
//   pgn_text(state, move)    the same for PGN
//   kUsesVectors             see instruction_set.h
template <class R>
concept Rules = std::is_trivially_copyable_v<typename R::State> && std::regular<typename R::Move> &&
                requires(const R rules, const R::State state, R::Move move, R::Moves moves,
                         int face, std::string_view text) {
                  { rules.start() } -> std::same_as<typename R::State>;
                  { rules.die() } -> std::same_as<Die>;
                  { rules.draw_rules() } -> std::same_as<DrawRules>;
                  { state.mover } -> std::convertible_to<Side>;
                  { rules.hash(state) } -> std::same_as<std::uint64_t>;
                  { rules.ending(state) } -> std::same_as<Ending>;

                  // For unfinished states only. The list starts empty.
                  { rules.legal_moves(state, face, moves) };
                  { rules.count_moves(state, face) } -> std::same_as<int>;
                  { rules.play(state, move) } -> std::same_as<typename R::State>;

                  // The parsers throw InputError. parse_move is given the legal moves and returns
                  // one of them.
                  { rules.position_text(state) } -> std::same_as<std::string>;
                  { rules.parse_position(text) } -> std::same_as<typename R::State>;
                  { rules.move_text(state, move) } -> std::same_as<std::string>;
                  { rules.parse_move(state, moves, text) } -> std::same_as<typename R::Move>;
                };

template <Rules R>
std::string_view called_draw(const R& rules, const typename R::State& state) {
  if constexpr (requires { &R::called_draw; }) return rules.called_draw(state);
  return {};
}

// What a game with a die adds, so that the search can visit a move once for all the faces that
// allow it. FacedMoves derives legal_moves and count_moves from these.
template <class R>
concept DiceRules = Rules<R> && requires(const R::State state, R::Move move, R::Moves moves) {
  // Those that any face allows, without the pass.
  { R::all_moves(state, moves) };
  { R::faces_of(state, move) } -> std::same_as<Faces>;
};

// What the engine makes of one position. The three answers may share their work.
template <class O, class R>
concept Outlook = requires(const O outlook, R::Move move, R::Moves moves) {
  // The evaluation.
  { outlook.score() } -> std::same_as<int>;
  // The quiescence search tries these, in this order.
  { outlook.forcing_moves(moves) };
  // How good a move looks before it is searched, under 6 times kMaxHistory in size.
  { outlook.promise()(move) } -> std::same_as<int>;
};

// What the built-in engine knows about a game beyond its rules. An object holds one set of
// weights, and whatever it likes to cache about them. If a move that wins at once is nearly always
// among its forcing moves, it may set `kWinsAreForcing`, which hastens the hunt for a faster win.
template <class K, class R>
concept Knowledge =
    Rules<R> && std::constructible_from<K, const Weights&> &&
    requires(K knowledge, const R::State state, R::Move move, R::Moves moves, TermCounts counts) {
      // It is valid until the next look, and while the state lasts.
      { knowledge.look(state) } -> Outlook<R>;
      // For fitting, these need no weights.
      { K::count_terms(state, counts) };
      { K::forcing_moves(state, moves) };

      // Whether the mover cannot stand on the evaluation: in check, or bound to capture.
      { K::is_forced(state) } -> std::same_as<bool>;
      // Moves that share a slot, below K::kMoveSlots, share their history.
      { K::move_slot(move) } -> std::same_as<int>;
    };

}  // namespace spar
