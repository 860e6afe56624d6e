#include "engine/games/dual/weights.h"

#include <array>

#include <fmt/core.h>

#include "engine/rules/weight_list.h"

namespace spar::dual {
namespace {

constexpr auto kSingleWeights = std::to_array<WeightInfo>({
    {"tokens", "tokens", 100},
    {"towers_2", "towers of two or more"},
    {"towers_3", "towers of three or more"},
    {"towers_4", "towers of four or more"},
    {"towers_5", "towers of five"},
    {"breeders", "those that are in the enemy's half"},
    {"breeding_room", "empty squares next to them"},
    {"mobility", "squares that towers attack, other than own ones"},
    {"token_advance", "ranks that single tokens have advanced"},
    {"tower_advance", "ranks that taller towers have advanced"},
    {"central", "towers at least two squares from every edge"},
    {"supported", "towers that their own side attacks"},
    {"undefended", "tokens in towers that their own side does not attack"},
    {"near_king", "towers within two steps of the enemy king"},
    {"strong_near_king", "towers of three or more within three steps of it"},
    {"last_rank", "single tokens that can go no further"},
});

WeightList list_weights() {
  WeightList list;
  list.add(kThreatWeightInfo);
  list.add(kSingleWeights);
  list.add_apart("king_escapes", "squares that the enemy king can safely step to, up to three");
  list.add_apart("safe_checks",
                 "1 if one of its towers can attack the king from an undefended square");
  list.add_apart("safe_breeders", "its breeders that are not attacked");
  list.add_table("king", kQueenside, "the king there, or on the mirrored file");
  for (int height = 2; height <= kTallest; ++height)
    list.add_table(fmt::format("tower_{}", height), kQueenside, "towers of that height there");
  return list;
}

}  // namespace

std::span<const WeightInfo> weight_info() {
  static const WeightList kList = list_weights();
  return kList.all(kWeightCount);
}

}  // namespace spar::dual
