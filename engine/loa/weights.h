// The weights of the evaluation. They cover the terms of MIA, as ranked in Mark Winands' 2004
// thesis, and add counts of groups. Unless it says otherwise, a term is the mover's count less the
// opponent's.
#pragma once

#include <array>
#include <cstdint>

#include "engine/game/weights.h"

namespace spar::loa {

inline constexpr int kSquareClasses = 10;
inline constexpr int kFewStrays = 3;

enum Weight : std::uint8_t {
  kConcentration,
  kCompactness,
  kQuads,
  kBoundingBox,
  kNeighbours,
  kStraightLinks,
  kCentreOfMass,
  kGroups,
  kIsolated,
  kStrays,
  kStrayDistance,
  kSquare,
  kMobility = kSquare + kSquareClasses,
  kMobilityCaptures,
  kMobilityToEdge,
  kMobilityAlongEdge,
  kWallFront,
  kWallDiagonal,
  kWallDouble,
  kTempo,
  kMoverCaptures,
  kMoverStrays,
  kWaiterStrays = kMoverStrays + kFewStrays,
  kWeightCount = kWaiterStrays + kFewStrays,
};

inline constexpr auto kWeightInfo = std::to_array<WeightInfo>({
    {"concentration", "king steps from the centre of mass, beyond the fewest possible", -40},
    {"compactness", "64 / (4 + those steps)"},
    {"quads", "2x2 windows with three or four own pieces, near the centre of mass"},
    {"bounding_box", "area of the smallest rectangle around the pieces"},
    {"neighbours", "own neighbours per piece, times 8"},
    {"straight_links", "pairs of neighbours on a rank or file"},
    {"centre_of_mass", "rings between the centre of mass and the edge"},
    {"groups", "groups"},
    {"isolated", "pieces with no own neighbour"},
    {"strays", "pieces outside the largest group"},
    {"stray_distance", "king steps that strays need to touch the largest group, up to 3 each"},
    {"square_a1", "pieces on a1 and its mirror images"},
    {"square_b1", "pieces on b1 and its mirror images"},
    {"square_b2", "pieces on b2 and its mirror images"},
    {"square_c1", "pieces on c1 and its mirror images"},
    {"square_c2", "pieces on c2 and its mirror images"},
    {"square_c3", "pieces on c3 and its mirror images"},
    {"square_d1", "pieces on d1 and its mirror images"},
    {"square_d2", "pieces on d2 and its mirror images"},
    {"square_d3", "pieces on d3 and its mirror images"},
    {"square_d4", "pieces on d4 and its mirror images"},
    {"mobility", "legal moves"},
    {"mobility_captures", "those that capture"},
    {"mobility_to_edge", "those that go to an edge"},
    {"mobility_along_edge", "those that run along an edge"},
    {"wall_front", "enemy edge pieces blocked straight ahead"},
    {"wall_diagonal", "blocked inward diagonals of enemy edge pieces"},
    {"wall_double", "enemy edge pieces blocked both ahead and on a diagonal"},
    {"tempo", "1: having the move"},
    {"mover_captures", "captures open to the mover alone"},
    {"mover_strays_1", "1 if the mover has one stray"},
    {"mover_strays_2", "1 if the mover has two strays"},
    {"mover_strays_3", "1 if the mover has three strays"},
    {"waiter_strays_1", "-1 if the opponent has one stray"},
    {"waiter_strays_2", "-1 if the opponent has two strays"},
    {"waiter_strays_3", "-1 if the opponent has three strays"},
});

static_assert(kWeightInfo.size() == kWeightCount);

}  // namespace spar::loa
