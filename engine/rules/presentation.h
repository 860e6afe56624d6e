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
  std::string_view moves;  // Of a piece: the rest of a sentence that begins with its meaning.
};

inline constexpr Symbol kKnightSymbol{'N', "knight", "♞",
                                      "leaps two squares straight and one aside, over anything"};
inline constexpr Symbol kBishopSymbol{'B', "bishop", "♝",
                                      "slides any distance diagonally, but not through a piece"};
inline constexpr Symbol kRookSymbol{
    'R', "rook", "♜", "slides any distance along a row or column, but not through a piece"};
inline constexpr Symbol kQueenSymbol{
    'Q', "queen", "♛", "slides any distance straight or diagonally, but not through a piece"};
inline constexpr Symbol kKingSymbol{'K', "king", "♚", "steps one square in any direction"};

// See Board::objection.
constexpr std::string_view check_objection(bool is_in_check) {
  return is_in_check ? "Your king is in check, and the move must end that."
                     : "That would put your king in check.";
}

constexpr int fold_files(int square) {
  return square_at(from_edge(file_of(square)), rank_of(square));
}

struct Presentation {
  std::string_view how_to_play;  // For somebody who knows no such game. A line is a paragraph.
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
