#include "engine/games/shatranj/weights.h"

#include <array>

#include <fmt/core.h>

#include "engine/rules/weight_list.h"

namespace spar::shatranj {
namespace {

constexpr auto kSingleWeights = std::to_array<WeightInfo>({
    {"pawn", "pawns", 100},
    {"rook", "rooks", 500},
    {"knight", "knights", 300},
    {"alfil", "alfils", 125},
    {"fers", "ferses", 175},
    {"has_pawn", "1 if there is a pawn, so that its face is no lost turn"},
    {"has_rook", "the same for a rook"},
    {"has_knight", "the same for a knight"},
    {"has_alfil", "the same for an alfil"},
    {"has_fers", "the same for a fers"},
    {"pawn_advance", "ranks that pawns have advanced"},
    {"rook_advance", "the same for rooks"},
    {"knight_advance", "the same for knights"},
    {"alfil_advance", "the same for alfils"},
    {"fers_advance", "the same for ferses"},
    {"mobility_rook", "squares that rooks attack, other than own ones"},
    {"mobility_knight", "the same for knights"},
    {"central", "pieces at least two squares from every edge"},
    {"nearly_bare", "12 / the number of pieces"},
});

WeightList list_weights() {
  WeightList list;
  list.add(kThreatWeightInfo);
  list.add(kSingleWeights);
  constexpr std::array<std::string_view, kKinds> kNames = {"pawn",  "rook", "knight",
                                                           "alfil", "fers", "king"};
  list.add_each("near_king", kNames,
                "such pieces within two steps of the enemy king, and again within three");
  for (const std::string_view kind : kNames)
    list.add_apart(fmt::format("check_{}", kind), "1 if such a piece can move to attack the king");
  list.add_apart("king_attacked", "1 if the mover attacks the king under any face");
  list.add_apart("capturing_faces", "faces under which it can capture");
  for (const std::string_view kind : kNames)
    list.add_table(kind, kQueenside, "such pieces there, or on the mirrored file");
  return list;
}

}  // namespace

std::span<const WeightInfo> weight_info() {
  static const WeightList kList = list_weights();
  return kList.all(kWeightCount);
}

}  // namespace spar::shatranj
