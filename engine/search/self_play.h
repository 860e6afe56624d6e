// Bare self-play on one core, for measuring and identifying the built-in engine.
#pragma once

#include <cstdint>
#include <string>

#include "engine/rules/game.h"

namespace spar {

struct SelfPlay {
  std::int64_t nodes = 0;
  std::uint64_t hash = 0;  // Of every move, score and node count.
};

// Plays from the game's usual random openings, which depend on the game's number alone.
SelfPlay self_play(const Game& game, const BuiltIn& setting, const Limit& limit, int games);

// Identifies how the built-in engine plays a game: its rules, terms and search, but not its
// `tuned` weights, which a run records for itself. It is a sample of behaviour, taken once.
std::uint64_t engine_signature(const GameInfo& info);
std::string signature_text(const GameInfo& info);

}  // namespace spar
