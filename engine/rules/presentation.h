// How a game is shown to people. With this and a position's diagram, a page can draw any game and
// offer its moves without knowing a rule.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "engine/rules/diagram.h"

namespace spar {

struct Symbol {
  char letter = 0;  // In capitals.
  std::string_view meaning;
  std::string_view glyph;  // Empty for a plain disc.
};

inline constexpr auto kChessPieces = std::to_array<Symbol>({
    {'P', "pawn", "♟"},
    {'N', "knight", "♞"},
    {'B', "bishop", "♝"},
    {'R', "rook", "♜"},
    {'Q', "queen", "♛"},
    {'K', "king", "♚"},
});

constexpr int fold_files(int square) {
  return square_at(from_edge(file_of(square)), rank_of(square));
}

struct Presentation {
  std::string_view how_to_play;
  Side black = kSecond;
  std::span<const Symbol> pieces;
  std::span<const Symbol> faces;
  // Weights named TABLE_SQUARE make up a table. This gives the square whose weight applies.
  int (*table_square)(int) = fold_files;

  [[nodiscard]] std::string_view colour_of(Side side) const {
    return side == black ? "Black" : "White";
  }
};

// Empty if there is no such symbol. The letter may be in either case.
inline std::string_view meaning_of(std::span<const Symbol> symbols, char letter) {
  const auto found = std::ranges::find(symbols, letter_for(kFirst, letter), &Symbol::letter);
  return found == symbols.end() ? "" : found->meaning;
}

}  // namespace spar
