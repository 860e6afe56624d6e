#include "engine/shatranj/shatranj.h"

#include "engine/game/game_of.h"
#include "engine/shatranj/terms.h"
#include "tuned/shatranj-dice.h"

namespace spar::shatranj {

GameInfo game_info() {
  return {.name = "shatranj-dice",
          .title = "Shatranj with a die",
          .standing = "historical pieces and die, with some choices of ours",
          .rules = {max_plies_option("400")},
          .weights = kWeightInfo,
          .tuned = tuned::kShatranjDice,
          .quiescence_plies = 1,
          .random_plies = 4,
          .bench_depth = 6,
          .make = GameOf<Rules, Knowledge>::make};
}

}  // namespace spar::shatranj
