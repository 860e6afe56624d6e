// A position is a chess FEN with towers. Marks add what a letter does not say: Q~ is a promoted
// pawn, P=N a pawn that promotes otherwise than its file's, and P' one that has lost the double
// step which its place suggests.
#include <ranges>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/games/pillar/rules.h"
#include "engine/rules/castling.h"
#include "engine/rules/diagram.h"

namespace spar::pillar {
namespace {

constexpr std::string_view kLetters = "PNBRQHK";

Kind kind_of(char letter) { return static_cast<Kind>(kLetters.find(letter_for(kFirst, letter))); }

Kind promotion_of_file(int square, Variant variant) {
  return kind_of(std::string_view(variant.size == 8 ? "RNBQHBNR" : "RNQHNR")[file_of(square)]);
}

// Whether a pawn there would have its double step, unless it is marked.
bool looks_unmoved(Side side, int square, bool at_bottom, Variant variant) {
  return variant.size == 8 && at_bottom && rank_for(side, square) == 1;
}

std::string piece_text(const State& state, int square, int depth) {
  const Piece piece = state.at(square, depth);
  std::string text(1, letter_for(piece.side(), kLetters[piece.kind()]));
  if (piece.kind() != kPawn) return piece.promotion() == kPawn ? text : text + '~';
  if (piece.promotion() != promotion_of_file(square, state.variant)) {
    text.append("=").push_back(kLetters[piece.promotion()]);
  }
  const bool at_bottom = depth + 1 == state.towers.height(square);
  if (looks_unmoved(piece.side(), square, at_bottom, state.variant) && !has(state.unmoved, square))
    text += '\'';
  return text;
}

Piece read_piece(const std::string& text, int square, bool on_top, Variant variant) {
  const Kind kind = kind_of(text[0]);
  const bool promoted = kind == kHelgi || text.find('~') != std::string::npos;
  const std::size_t equals = text.find('=');
  Kind promotion = promoted ? kind : kPawn;
  if (kind == kPawn) {
    promotion = equals == std::string::npos ? promotion_of_file(square, variant)
                                            : kind_of(text[equals + 1]);
  }
  const bool valid = kind == kPawn
                         ? !promoted && promotion != kPawn
                         : text.find_first_of("='") == std::string::npos && (on_top || !promoted);
  if (!valid || promotion == kKing) {
    throw InputError(fmt::format("no piece can be {} on {}", quote(text), square_text(square)));
  }
  return Piece::of(kind, side_of_letter(text[0]), promotion);
}

void read_towers(const Diagram& diagram, State& state) {
  std::array<int, 2> kings{};
  for (int square = 0; square < kSquares; ++square) {
    const auto& tower = diagram.towers[square];
    for (const std::string& text : std::views::reverse(tower)) {
      if (state.towers.size() == Towers::kMostPieces)
        throw InputError("a position has at most 32 pieces");
      const Piece piece = read_piece(text, square, &text == &tower.front(), state.variant);
      state.towers.add(square, piece.code);
      kings[piece.side()] += piece.kind() == kKing ? 1 : 0;
      if (piece.kind() == kKing && &text != &tower.front() &&
          side_of_letter(tower[0][0]) == piece.side()) {
        throw InputError("a king cannot be covered by its own side");
      }
      if (piece.kind() == kPawn && !text.ends_with('\'') &&
          looks_unmoved(piece.side(), square, &text == &tower.back(), state.variant)) {
        state.unmoved |= bit(square);
      }
    }
    state.settle(square);
  }
  if (kings != std::array{1, 1}) throw InputError("each side needs exactly one king");
  if (state.king(other(state.mover)) == 0 ||
      (state.variant.has_check && state.king(state.mover) == 0)) {
    throw InputError("that king cannot be covered");
  }
  if (state.in_check(other(state.mover)))
    throw InputError("the side that is not to move is in check");
}

void read_castling(const std::string& field, State& state) {
  if (field == "-") return;
  for (const char letter : field) {
    const auto* right = std::ranges::find(kCastlingRights, letter, &CastlingRight::letter);
    const Side side = side_of_letter(letter);
    const auto rests_on = [&](Kind kind, int square) {
      const int height = state.towers.height(square);
      return height > 0 && state.at(square, height - 1).code == Piece::of(kind, side).code;
    };
    if (right == kCastlingRights.end() || state.variant.size != 8 ||
        !rests_on(kRook, right->rook) || !rests_on(kKing, square_at(4, rank_of(right->rook)))) {
      throw InputError(fmt::format("the castling rights {} do not fit the board", quote(field)));
    }
    state.unmoved |= bit(right->rook);
  }
}

void read_en_passant(const std::string& field, State& state) {
  if (field == "-") return;
  const auto passed = parse_square(field);
  if (!passed || state.variant.size != 8 || rank_for(state.mover, *passed) != 5 ||
      ((bit(*passed) | ahead(state.mover, bit(*passed))) & state.occupied()) != 0 ||
      (ahead(other(state.mover), bit(*passed)) & state.enemy() & state.kinds[kPawn]) == 0) {
    throw InputError(fmt::format("no pawn has just passed {}", quote(field)));
  }
  state.offer_en_passant(bit(*passed));
}

}  // namespace

State Rules::start() const {
  return parse_position(variant_.size == 8 ? "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
                                           : "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - -");
}

std::string Rules::position_text(const State& state) {
  Diagram diagram{.size = state.variant.size, .mover = state.mover};
  for (const int square : SquaresOf(state.occupied())) {
    for (int depth = 0; depth < state.towers.height(square); ++depth) {
      diagram.towers[square].push_back(piece_text(state, square, depth));
    }
  }

  diagram.fields = {castling_text(state.unmoved),
                    state.en_passant == 0 ? "-" : square_text(std::countr_zero(state.en_passant))};
  return diagram_text(diagram);
}

State Rules::parse_position(std::string_view text) const {
  const Diagram diagram = read_diagram(text, {.letters = variant_.size == 8 ? kLetters : "PNRQHK",
                                              .size = variant_.size,
                                              .tallest = Towers::kMostPieces,
                                              .fields = 2,
                                              .marks = true});
  State state{.mover = diagram.mover, .variant = variant_};
  read_towers(diagram, state);
  state.is_checked = state.in_check(state.mover);
  read_castling(diagram.fields[0], state);
  read_en_passant(diagram.fields[1], state);
  return state;
}

std::string Rules::move_text(const State& state, Lift move) {
  return lift_text(move, state.towers.height(move.from));
}

std::string_view Rules::objection(const State& state, const Moves& /*legal*/, int from, int to) {
  if (!state.variant.has_check) return "";
  if (has(state.kinds[kKing], to)) return "";
  State unchecked = state;
  unchecked.variant.has_check = unchecked.is_checked = false;
  Moves moves;
  all_moves(unchecked, moves);
  if (std::ranges::none_of(moves, [&](Lift move) { return move.from == from && move.to == to; }))
    return "";
  return check_objection(state.is_checked);
}

Lift Rules::parse_move(const State& state, const Moves& legal, std::string_view text) {
  const auto step = castling_step(lower_case(text));
  if (!step) {
    return parse_lift(text, legal, [&](int square) { return state.towers.height(square); });
  }
  const int king = std::countr_zero(state.king(state.mover));
  for (const Lift move : legal) {
    if (move.from == king && move.to == king + *step) return move;
  }
  throw InputError(fmt::format("illegal move {}: the king cannot castle there now", quote(text)));
}

}  // namespace spar::pillar
