#include "engine/games/bashni/weights.h"

#include <array>

#include <fmt/core.h>

#include "engine/rules/weight_list.h"

namespace spar::bashni {
namespace {

constexpr auto kSingleWeights = std::to_array<WeightInfo>({
    {"man", "towers with a man on top", 100},
    {"king", "towers with a king on top", 300},
    {"first_guard", "towers with an own piece right under the top: a guard", 100},
    {"second_guard", "towers with two guards or more", 100},
    {"further_guards", "guards after the second", 100},
    {"guard_kings", "guards that are kings", 200},
    {"king_guards", "guards under a king"},
    {"prisoners", "enemy pieces in own towers"},
    {"prisoner_kings", "those that are kings"},
    {"captives", "own pieces under a prisoner"},
    {"thin_lids", "towers with prisoners and no guard"},
    {"freeable", "the prisoners that one capture would free from those"},
    {"advance", "ranks that men on top have advanced"},
    {"guarded_advance", "the same for men with a guard"},
    {"thin_lid_advance", "the same for men with prisoners and no guard"},
    {"home_rank", "towers on the home rank"},
    {"central", "towers at least two squares from every edge"},
    {"on_edge", "towers on the a- or h-file"},
    {"mobility", "steps to a neighbouring square"},
    {"mobility_king", "squares that kings can move to"},
    {"stuck_arrows", "ways, left and right, in which there is no step"},
    {"mover_victims", "towers that the mover can jump"},
    {"waiter_victims", "towers that the opponent can jump, negated"},
    {"tempo", "1: having the move"},
    {"scarcity", "96 / the number of towers"},
    {"backed", "towers with an own one diagonally behind"},
    {"exposed", "towers with empty squares at both ends of a diagonal"},
    {"exposed_lids", "those that have prisoners and no guard"},
    {"lids_on_edge", "towers with prisoners and no guard, on any edge"},
    {"strong_advance", "guards times the ranks that their man has advanced"},
    {"safe_steps", "squares that men can step to, with no enemy next to them"},
});

WeightList list_weights() {
  WeightList list;
  list.add(kSingleWeights);
  list.add_apart("runners", "ranks advanced by the mover's men that have no enemy ahead");
  list.add_apart("lid_victims", "towers with prisoners and no guard that the mover can jump");
  list.add_apart("no_safe_step", "1 if the mover has no king, and no safe step");
  for (const char* top : {"man", "king"}) {
    for (int guards = 0; guards < kClasses; ++guards) {
      list.add_numbered(
          fmt::format("{}_on_{}_and", top, guards), 0, kClasses - 1,
          "towers of several pieces, with so many guards and prisoners; 3 or more count as 3");
    }
  }
  list.add_table("man", kDark, "men on top there");
  list.add_table("guarded", kDark, "towers with a guard there");
  return list;
}

}  // namespace

std::span<const WeightInfo> weight_info() {
  static const WeightList kList = list_weights();
  return kList.all(kWeightCount);
}

}  // namespace spar::bashni
