#include "engine/dual/dual.h"

#include "engine/dual/terms.h"
#include "engine/game/game_of.h"
#include "tuned/dual.h"

namespace spar::dual {

GameInfo game_info() {
  return {.name = "dual",
          .title = "Dual chess",
          .standing = "a reconstruction from a short description (Gavrilov, Elkin)",
          .rules = {max_plies_option("400")},
          .weights = kWeightInfo,
          .tuned = tuned::kDual,
          .quiescence_plies = 4,
          .random_plies = 8,
          .bench_depth = 6,
          .make = GameOf<Rules, Knowledge>::make};
}

}  // namespace spar::dual
