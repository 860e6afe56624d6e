// Polyglot books: weighted chess moves, by the key of their position. See docs/openings.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/input_file.h"
#include "engine/rules/game.h"
#include "engine/rules/opening.h"

namespace spar {

struct PolyglotEntry {
  std::uint64_t key = 0;
  std::uint16_t move = 0;
  std::uint16_t weight = 0;
};

// The whole file, with the entries in the order that the format needs.
std::string polyglot_bytes(std::vector<PolyglotEntry> entries);

// The format has no signature, so a name tells: it ends in .bin, before any ending of compression.
bool is_polyglot_book(const std::filesystem::path& file);

// Shows `visit` the lines of a book from the game's start, as far as each goes or for `plies`. Of
// several ways to one position, only a shortest is followed. Throws InputError.
void for_each_polyglot_line(const Game& game, const InputFile& file, int plies,
                            const std::function<void(const OpenedGame&)>& visit);

}  // namespace spar
