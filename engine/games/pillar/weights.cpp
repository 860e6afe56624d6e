#include "engine/games/pillar/weights.h"

#include <array>

#include <fmt/core.h>

#include "engine/rules/weight_list.h"

namespace spar::pillar {
namespace {

constexpr auto kSingleWeights = std::to_array<WeightInfo>({
    {"pawn", "pawns on top", 100},
    {"knight", "knights on top", 300},
    {"bishop", "bishops on top", 300},
    {"rook", "rooks on top", 500},
    {"queen", "queens on top", 900},
    {"helgi", "helgis", 1200},
    {"guard_pawn", "pawns with only own pieces above them", 100},
    {"guard_knight", "such knights", 300},
    {"guard_bishop", "such bishops", 300},
    {"guard_rook", "such rooks", 500},
    {"guard_queen", "such queens", 900},
    {"captive_pawn", "pawns in an own tower, but under an enemy piece"},
    {"captive_knight", "such knights"},
    {"captive_bishop", "such bishops"},
    {"captive_rook", "such rooks"},
    {"captive_queen", "such queens"},
    {"prisoner_pawn", "pawns in an enemy tower"},
    {"prisoner_knight", "such knights"},
    {"prisoner_bishop", "such bishops"},
    {"prisoner_rook", "such rooks"},
    {"prisoner_queen", "such queens"},
    {"freeable", "worth of prisoners in towers that their side attacks"},
    {"mobility_knight", "squares that knights attack, other than own ones"},
    {"mobility_bishop", "the same for bishops"},
    {"mobility_rook", "the same for rooks"},
    {"mobility_queen", "the same for queens and helgis"},
    {"pawn_advance", "ranks that pawns on top have advanced"},
    {"pawn_on_seventh", "pawns on top, a step from promotion"},
    {"central", "towers at least two squares from every edge"},
    {"king_on_tower", "1 if the king stands on other pieces"},
    {"pawn_links", "towers that own pawns defend"},
    {"carried_advance",
     "ranks advanced by tops that stand on an own piece, other than pawns and kings"},
});

constexpr std::array<std::string_view, kAttackers> kNames = {"pawn", "knight", "bishop", "rook",
                                                             "queen"};

WeightList list_weights(int board_size) {
  WeightList list;
  list.add(kThreatWeightInfo);
  list.add(kSingleWeights);
  list.add_each("under_lid", kNames, "such pieces right under an enemy top");
  list.add_each("on_tower", kNames, "such tops that stand on other pieces");
  list.add_each("near_king", kNames,
                "such tops within three steps of the enemy king; pawns, within two");
  list.add_apart("pawn_threats", "tops other than pawns that the mover's pawns attack");
  list.add_apart("minor_threats", "rooks and queens that its knights and bishops attack");
  list.add_apart("king_escapes",
                 "squares next to the enemy king that the mover does not attack, up to three");
  list.add_apart(
      "zone_unguarded",
      "squares next to the enemy king that the mover attacks, and only that king defends");
  for (const std::string_view kind : std::span(kNames).subspan(1))
    list.add_apart(fmt::format("safe_check_{}", kind),
                   "1 if such a piece can attack the king from an undefended square");
  for (const std::string_view kind : kNames)
    list.add_apart(fmt::format("other_check_{}", kind), "the same from a defended square");
  const Bits half = board_size == 8 ? kQueenside : 0x070707070707;
  for (const char* kind : {"pawn", "knight", "bishop", "rook", "queen", "king"})
    list.add_table(kind, half, "such tops there, or on the mirrored file");
  return list;
}

}  // namespace

std::span<const WeightInfo> weight_info(int board_size) {
  static const WeightList kLarge = list_weights(8);
  static const WeightList kSmall = list_weights(6);
  return (board_size == 8 ? kLarge : kSmall)
      .all(kTables + ((kAttackers + 1) * table_size(board_size)));
}

}  // namespace spar::pillar
