#pragma once

#include <array>
#include <span>
#include <string_view>

namespace spar {

struct Face {
  std::string_view name;  // As in the turn "N/b1-c3".
};

// The distinct faces of a game's die, all equally likely. Everywhere else a face is an index into
// this.
using Die = std::span<const Face>;

// A set of faces, a bit for each.
using Faces = unsigned;
inline constexpr int kMostFaces = 6;
constexpr Faces face_bit(int face) { return 1U << face; }

// A game without chance has one nameless face, so that all games share one path.
inline constexpr std::array<Face, 1> kNoDie{};

}  // namespace spar
