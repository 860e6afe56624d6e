// The compact forms in which the store holds a game's moves and scores. They need no game's rules,
// so a stored game stays readable whatever becomes of the engine. See docs/store.md.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

// `moves` is printable ASCII. Two squares with an optional '-', 'x' or ':' between them take two
// bytes, along with the space after them.
std::string pack_moves(std::string_view moves);
std::string unpack_moves(std::string_view packed);

// Each score is a zigzag varint of its change since the same player's last turn.
// Depths and times are stored likewise.
inline constexpr int kLargestPacked = 100'000'000;
std::string pack_scores(std::span<const int> scores);
std::vector<int> unpack_scores(std::string_view packed);

}  // namespace spar
