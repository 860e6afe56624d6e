#include "engine/games/chess/polyglot.h"

#include "engine/games/chess/polyglot_keys.h"
#include "engine/games/chess/rules.h"
#include "engine/rules/board_of.h"

namespace spar::chess {
namespace {

// `passed` is the square that a pawn has just passed, if any.
std::uint64_t key_of_state(const State& state, Bits passed) {
  constexpr int kCastlingKeys = 768;
  constexpr int kEnPassantKeys = 772;
  std::uint64_t key = state.mover == kFirst ? kPolyglotKeys.back() : 0;
  for (const Side side : {kFirst, kSecond}) {
    for (const int square : SquaresOf(state.sides[side]))
      key ^= kPolyglotKeys[(kSquares * ((2 * state.kind_at(square)) + other(side))) + square];
    for (const int rook : SquaresOf(state.castling & home_rank(side)))
      key ^= kPolyglotKeys[kCastlingKeys + (2 * side) + (rook > state.king(side) ? 0 : 1)];
  }
  if ((pawn_attacks(other(state.mover), passed) & state.pieces(state.mover, kPawn)) != 0)
    key ^= kPolyglotKeys[kEnPassantKeys + file_of(std::countr_zero(passed))];
  return key;
}

}  // namespace

std::uint64_t polyglot_key(const Board& board) {
  const State& state = board_as<Rules>(board).state();
  return key_of_state(state, state.en_passant);
}

std::uint64_t polyglot_key_after(const Board& board, int move) {
  const State& state = board_as<Rules>(board).state();
  const Move played = board_as<Rules>(board).moves()[move];
  return key_of_state(Rules::play(state, played), state.square_passed_by(played));
}

std::uint16_t polyglot_move(const Board& board, int move) {
  const State& state = board_as<Rules>(board).state();
  const Move played = board_as<Rules>(board).moves()[move];
  const int to = state.castles(played) ? state.castling_rook(played) : played.to;
  return static_cast<std::uint16_t>((played.promotion << 12) | (played.from << 6) | to);
}

}  // namespace spar::chess
