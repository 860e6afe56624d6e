// The text of a position, in every game: FEN's ranks, then 'w' or 'b' for the first or second side
// to move, then any fields of the game's own. A tower is in parentheses, top first. A piece is a
// letter, in capitals for the first side, and may carry marks: ~, ' or =LETTER.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/result.h"
#include "engine/rules/squares.h"

namespace spar {

// In place of a piece: a square that nothing may enter.
inline constexpr char kGap = '-';

struct Diagram {
  int size = 8;
  std::array<std::vector<std::string>, kSquares> towers;
  Side mover = kFirst;
  std::vector<std::string> fields;
};

struct DiagramFormat {
  std::string_view letters;  // In capitals.
  int size = 8;
  int tallest = 1;
  int fields = 0;  // Those that are absent read as "-".
  bool marks = false;
};

constexpr Side side_of_letter(char letter) { return letter >= 'a' ? kSecond : kFirst; }
constexpr char letter_for(Side side, char letter) {
  return static_cast<char>(side == kFirst ? letter & ~0x20 : letter | 0x20);
}

// Of a board without towers. `letter_at(square)` gives a capital.
Diagram diagram_of(Side mover, std::array<Bits, 2> sides, const auto& letter_at) {
  Diagram diagram{.mover = mover};
  for (const Side side : {kFirst, kSecond}) {
    for (const int square : SquaresOf(sides[side]))
      diagram.towers[square].emplace_back(1, letter_for(side, letter_at(square)));
  }
  return diagram;
}

std::string ranks_text(const Diagram& diagram);
std::string diagram_text(const Diagram& diagram);
// Throws InputError.
Diagram read_diagram(std::string_view text, const DiagramFormat& format);

// From a valid text of any game.
Diagram diagram_of(std::string_view text);

}  // namespace spar
