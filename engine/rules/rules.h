// What a game supplies so that Board, perft and the search can be compiled for it. Callers see it
// through the virtual interfaces of game.h.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "engine/rules/die.h"
#include "engine/rules/game_info.h"
#include "engine/rules/result.h"

namespace spar {

// The draws that depend on a game's past, which a State does not hold.
struct DrawRules {
  int repetitions = 0;  // This occurrence of a position draws; 0 for never.
  int max_plies = 0;

  // Until max_plies draws the game. If another runner has played past that, there is no limit.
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
// A game lists its moves by legal_moves(state, face, moves), or meets DiceRules. It may add:
//   symmetric_hash(state)    equal for mirror images
//   called_draw(state)       the cause of a draw that leaves legal moves, which perft ignores
//   count_moves(state, face) for perft, if that is faster than listing them
//   wire_text(state, move)   for UCI and UGI, if not as in move_text
//   pgn_text(state, move)    the same for PGN
//   objection(state, legal, from, to)   as in Board
//   diagram(state)           for showing it, if position_text is not the text of a Diagram
//   start_count()            if games begin at many positions, with numbered_start(number)
template <class R>
concept Rules = requires(const R rules, const R::State state, R::Move move, R::Moves moves,
                         std::string_view text) {
  requires std::is_trivially_copyable_v<typename R::State> && std::regular<typename R::Move>;

  { rules.start() } -> std::same_as<typename R::State>;
  { rules.die() } -> std::same_as<Die>;
  { rules.draw_rules() } -> std::same_as<DrawRules>;
  { state.mover } -> std::convertible_to<Side>;
  { rules.hash(state) } -> std::same_as<std::uint64_t>;
  { rules.ending(state) } -> std::same_as<Ending>;

  { rules.play(state, move) } -> std::same_as<typename R::State>;

  // The parsers throw InputError. parse_move is given the legal moves and returns one of them.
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
// allow it.
template <class R>
concept DiceRules = Rules<R> && requires(const R::State state, R::Move move, R::Moves moves) {
  // Those that any face allows, without the pass.
  { R::all_moves(state, moves) };
  { R::faces_of(state, move) } -> std::same_as<Faces>;
};

// For unfinished states only. The list starts empty.
template <Rules R>
void legal_moves(const R& rules, const typename R::State& state, int face,
                 typename R::Moves& moves) {
  if constexpr (DiceRules<R>) {
    R::all_moves(state, moves);
    moves.keep_if([&](auto move) { return (R::faces_of(state, move) & face_bit(face)) != 0; });
    if (moves.empty()) moves.push_back({});
  } else {
    rules.legal_moves(state, face, moves);
  }
}

}  // namespace spar
