#include "engine/bashni/bashni.h"

#include "engine/bashni/terms.h"
#include "engine/game/game_of.h"
#include "tuned/bashni.h"
#include "tuned/citadel.h"

namespace spar::bashni {
namespace {

template <bool kHasDie>
std::unique_ptr<Game> make(const GameInfo& info, const RuleValues& values) {
  return std::make_unique<GameOf<Rules, Knowledge>>(info, Rules(kHasDie, max_plies_of(values)));
}

}  // namespace

GameInfo bashni_info() {
  return {.name = "bashni",
          .title = "Tower draughts",
          .standing = "published rules",
          .rules = {max_plies_option("400")},
          .weights = kWeightInfo,
          .tuned = tuned::kBashni,
          .quiescence_plies = 0,  // Captures are compulsory, so there is nothing to choose.
          .random_plies = 12,
          .bench_depth = 9,
          .make = make<false>};
}

GameInfo citadel_info() {
  GameInfo info = bashni_info();
  info.name = "citadel";
  info.title = "Probabilistic tower draughts";
  info.standing = "a reconstruction from a short description (Latypov, Gavrilov)";
  info.tuned = tuned::kCitadel;
  info.random_plies = 6;
  info.bench_depth = 6;
  info.make = make<true>;
  return info;
}

}  // namespace spar::bashni
