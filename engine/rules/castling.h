// How castling is written, in every game that has it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/squares.h"

namespace spar {

struct CastlingRight {
  char letter;  // As in FEN.
  int rook;
};

inline constexpr std::array<CastlingRight, 4> kCastlingRights = {
    {{'K', 7}, {'Q', 0}, {'k', 63}, {'q', 56}}};

// FEN's field for the rooks that may castle.
inline std::string castling_text(Bits rooks) {
  std::string text;
  for (const auto& [letter, rook] : kCastlingRights) {
    if (has(rooks, rook)) text += letter;
  }
  return text.empty() ? "-" : text;
}

// The files that the king moves by, if `lower` is O-O or O-O-O in lower case or with zeros.
constexpr std::optional<int> castling_step(std::string_view lower) {
  if (lower == "o-o" || lower == "0-0") return 2;
  if (lower == "o-o-o" || lower == "0-0-0") return -2;
  return std::nullopt;
}

}  // namespace spar
