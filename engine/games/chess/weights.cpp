#include "engine/games/chess/weights.h"

#include <array>

#include "engine/rules/weight_list.h"

namespace spar::chess {
namespace {

constexpr std::array<std::string_view, kKinds> kNames = {"pawn", "knight", "bishop",
                                                         "rook", "queen",  "king"};

constexpr auto kMaterial = std::to_array<WeightInfo>({
    {"pawn", "pawns", 100},
    {"knight", "knights", 300},
    {"bishop", "bishops", 300},
    {"rook", "rooks", 500},
    {"queen", "queens", 900},
});

constexpr auto kSingleWeights = std::to_array<WeightInfo>({
    {"tempo", "1: having the move"},
    {"bishop_pair", "1 with two bishops or more"},
    {"doubled", "pawns with an own one ahead"},
    {"isolated", "pawns with no own one on a neighbouring file"},
    {"connected", "pawns with an own one beside or defending them"},
    {"blocked_passers", "passed pawns with a piece right ahead"},
    {"passer_enemy_king", "late: king steps from passed pawns to the enemy king"},
    {"passer_own_king", "the same to their own"},
    {"open_file", "rooks on a file without pawns"},
    {"half_open_file", "rooks on a file without own pawns"},
    {"shield", "not late: own pawns on the six squares before the king"},
    {"king_on_open_file", "not late: 1 if the king's file has no own pawn"},
    {"king_danger", "attacks next to the enemy king, times the pieces that make them"},
});

WeightList list_weights() {
  WeightList list;
  list.add(kMaterial);
  for (const std::string_view kind : kNames) {
    list.add_table(kind, kQueenside & ~(kind == "pawn" ? kRank1 | kRank8 : 0),
                   "such pieces there, or on the mirrored file");
  }
  list.add_table("late_king", kQueenside,
                 "the king's instead, late: once the enemy has 13 points of pieces or fewer");
  list.add(kSingleWeights);
  list.add_each("late", std::span(kNames).first(kMaterialWeights), "such pieces again, late");
  list.add_each("mobility", std::span(kNames).subspan(kKnight, 4),
                "squares that such pieces can go to, and no enemy pawn attacks");
  list.add_numbered("passed", 2, 7, "passed pawns on that rank");
  list.add_numbered("late_passed", 2, 7, "the same again, late");
  list.add_apart("pawn_threats", "pieces that the mover's pawns attack");
  list.add_apart("minor_threats", "rooks and queens that its knights and bishops attack");
  list.add_apart("hanging", "undefended pieces and pawns that the mover attacks");
  return list;
}

}  // namespace

std::span<const WeightInfo> weight_info() {
  static const WeightList kList = list_weights();
  return kList.all(kWeightCount);
}

}  // namespace spar::chess
