#include "engine/loa/loa.h"

#include "engine/game/game_of.h"
#include "engine/loa/knowledge.h"
#include "engine/loa/rules.h"
#include "tuned/loa.h"

namespace spar::loa {

GameInfo game_info() {
  return {.name = "loa",
          .title = "Lines of Action",
          .standing = "published rules (Soucie; Sackson 1969)",
          .rules = Rules::options(),
          .weights = kWeightInfo,
          .tuned = tuned::kLoa,
          .quiescence_plies = 2,
          .random_plies = 8,
          .bench_depth = 5,
          .bench_games = 400,
          .make = GameOf<Rules, Knowledge>::make};
}

}  // namespace spar::loa
