#include "engine/game/look.h"

#include "engine/game/diagram.h"

namespace spar {

std::string_view meaning_of(std::span<const Symbol> symbols, char letter) {
  const auto found = std::ranges::find(symbols, letter_for(kFirst, letter), &Symbol::letter);
  return found == symbols.end() ? "" : found->meaning;
}

}  // namespace spar
