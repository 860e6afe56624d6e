#include "engine/games/ataxx/weights.h"

#include <array>

#include <fmt/core.h>

#include "engine/rules/weight_list.h"

namespace spar::ataxx {
namespace {

constexpr auto kSingleWeights = std::to_array<WeightInfo>({
    {"stones", "stones", 100},
    {"late_stones", "the same again, once ten squares or fewer are empty"},
    {"corners", "stones in a corner"},
    {"edges", "other stones on an edge"},
    {"safe", "stones with no empty square next to them"},
    {"exposed_to_single", "stones that an enemy single move would flip"},
    {"exposed_to_jump", "stones that only an enemy jump would flip"},
    {"contacts", "pairs of stones side by side on a rank or file"},
    {"singles", "single moves"},
    {"territory", "empty squares that only this side can reach"},
    {"tempo", "1 for the side to move"},
    {"mover_gain", "the most that one move adds to the mover's lead in stones"},
    {"waiter_gain", "the same for the other side, negated"},
    {"diagonal_contacts", "pairs of stones side by side on a diagonal"},
    {"quads", "2x2 blocks of stones"},
    {"perimeter", "enemy stones next to one's own"},
    {"early_stones", "stones again, while thirty squares or more are empty"},
    {"safe_singles", "single moves onto squares that the enemy cannot reach"},
});

WeightList list_weights() {
  WeightList list;
  list.add(kSingleWeights);
  list.add_apart("no_single", "1 if the mover has no single move");
  for (const auto& [move, reach] :
       {std::pair("single", "a single move"), {"jump", "only a jump"}}) {
    for (int stones = 2; stones <= 2 * kHoleSizes; stones += 2) {
      list.add_apart(fmt::format("{}_holes_{}", move, stones),
                     fmt::format("empty squares that {} reaches, next to {} enemy stones or more",
                                 reach, stones));
    }
  }
  list.add_apart("single_gain", "the most stones that a single move flips");
  return list;
}

}  // namespace

std::span<const WeightInfo> weight_info() {
  static const WeightList kList = list_weights();
  return kList.all(kWeightCount);
}

}  // namespace spar::ataxx
