#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include "engine/base/input_file.h"
#include "engine/rules/game.h"

namespace spar {

struct OpeningName {
  std::string eco;
  std::string name;
};

// By position_key.
using OpeningNames = std::unordered_map<std::uint64_t, OpeningName>;

// From lists with the columns `name` and `pgn`, and perhaps `eco`, as lichess publishes them. Of
// two names for one position, the first stands. Throws InputError.
OpeningNames read_opening_names(const Game& game, std::span<const InputFile> files);

}  // namespace spar
