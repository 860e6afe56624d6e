#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/games/chess/rules.h"
#include "engine/rules/castling.h"
#include "engine/rules/diagram.h"

namespace spar::chess {
namespace {

void check_pieces(const State& state) {
  for (const Side side : {kFirst, kSecond}) {
    if (count(state.pieces(side, kKing)) != 1) throw InputError("each side needs exactly one king");
    if (count(state.sides[side]) > kMostPieces) throw InputError("a side has at most 16 pieces");
  }
  if ((state.kinds[kPawn] & (kRank1 | kRank8)) != 0) {
    throw InputError("a pawn cannot stand on the first or last rank");
  }
  if (state.attackers(state.mover, state.king(other(state.mover)), state.occupied()) != 0) {
    throw InputError("the side that is not to move is in check");
  }
}

Bits read_chess_right(const State& state, char letter) {
  constexpr std::string_view kAdvice = "the game for a position of Chess960 is chess960";
  const auto* right = std::ranges::find(kCastlingRights, letter, &CastlingRight::letter);
  if (right == kCastlingRights.end()) {
    throw InputError(fmt::format("castling rights are '-' or some of KQkq, not {}; {}",
                                 quote({&letter, 1}), kAdvice));
  }
  const Side side = side_of_letter(letter);
  if (!has(state.pieces(side, kRook), right->rook) ||
      state.king(side) != square_at(4, rank_of(right->rook))) {
    throw InputError(
        fmt::format("the castling right {} needs its king and rook at home; {}", letter, kAdvice));
  }
  return bit(right->rook);
}

// Shredder-FEN names the rook's file. X-FEN has K and Q for the outermost rook on each wing.
Bits read_chess960_right(const State& state, char letter) {
  const Side side = side_of_letter(letter);
  const char lower = letter_for(kSecond, letter);
  if (lower != 'k' && lower != 'q' && (lower < 'a' || lower > 'h')) {
    throw InputError(fmt::format("castling rights are '-', some of KQkq or rooks' files, not {}",
                                 quote({&letter, 1})));
  }
  const Bits king = state.pieces(side, kKing) & home_rank(side);
  const Bits rooks = state.pieces(side, kRook) & home_rank(side);
  const Bits queenside = king - 1;
  Bits rook = rooks & line_named(lower);
  if (lower == 'k') rook = std::bit_floor(rooks & ~queenside);
  if (lower == 'q') rook = lowest(rooks & queenside);
  if (king == 0 || rook == 0) {
    throw InputError(
        fmt::format("the castling right {} needs its king and rook on their first rank", letter));
  }
  if ((state.castling & rooks & ~rook & (rook < king ? queenside : ~queenside)) != 0)
    throw InputError("a king may castle with only one rook on each wing");
  return rook;
}

std::string shredder_text(Bits rooks) {
  std::string text;
  for (const Side side : {kFirst, kSecond}) {
    for (char file = 'h'; file >= 'a'; --file) {
      if ((rooks & home_rank(side) & line_named(file)) != 0) text += letter_for(side, file);
    }
  }
  return text.empty() ? "-" : text;
}

Bits read_en_passant(const State& state, std::string_view field) {
  if (field == "-") return 0;
  const Side waiter = other(state.mover);
  const auto square = parse_square(field);
  const Bits en_passant = square && rank_for(waiter, *square) == 2 ? bit(*square) : 0;
  if ((ahead(waiter, en_passant) & state.pieces(waiter, kPawn)) == 0 ||
      ((en_passant | ahead(state.mover, en_passant)) & state.occupied()) != 0) {
    throw InputError(fmt::format("no pawn can just have passed {}", quote(field)));
  }
  return state.en_passant_capturers(en_passant) != 0 ? en_passant : 0;
}

int read_counter(std::string_view what, std::string_view field) {
  return field == "-" ? 0 : static_cast<int>(parse_integer(what, field, 0, 100'000));
}

}  // namespace

State Rules::start() const {
  constexpr std::string_view kUsual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
  if (starts_ > 1) return parse_position(kUsual);
  static const State kState =
      parse_position(kUsual);  // A file of games asks for it a million times.
  return kState;
}

std::string Rules::position_text(const State& state) {
  Diagram diagram = diagram_of(state.mover, state.sides,
                               [&](int square) { return kLetters[state.kind_at(square)]; });

  diagram.fields = {
      state.is_chess960 ? shredder_text(state.castling) : castling_text(state.castling),
      state.en_passant == 0 ? "-" : square_text(std::countr_zero(state.en_passant)),
      std::to_string(state.quiet_plies), std::to_string(state.move_number)};
  return diagram_text(diagram);
}

State Rules::parse_position(std::string_view text) const {
  const Diagram diagram = read_diagram(text, {.letters = kLetters, .fields = 4});
  State state{.mover = diagram.mover, .is_chess960 = starts_ > 1};
  for (int square = 0; square < kSquares; ++square) {
    for (const std::string& piece : diagram.towers[square]) {
      state.toggle(side_of_letter(piece[0]),
                   static_cast<Kind>(kLetters.find(letter_for(kFirst, piece[0]))), bit(square));
    }
  }
  check_pieces(state);
  for (const char letter : diagram.fields[0] == "-" ? "" : diagram.fields[0])
    state.castling |= (state.is_chess960 ? read_chess960_right : read_chess_right)(state, letter);
  state.en_passant = read_en_passant(state, diagram.fields[1]);
  state.quiet_plies = read_counter("the halfmove clock", diagram.fields[2]);
  state.move_number = std::max(read_counter("the move number", diagram.fields[3]), 1);
  return state;
}

}  // namespace spar::chess
