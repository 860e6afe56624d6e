#include "engine/pillar/pillar.h"

#include "engine/game/game_of.h"
#include "engine/pillar/terms.h"
#include "tuned/pillar-dice-6.h"
#include "tuned/pillar-dice.h"
#include "tuned/pillar.h"

namespace spar::pillar {
namespace {

template <std::uint8_t kSize, bool kHasCheck>
std::unique_ptr<Game> make(const GameInfo& info, const RuleValues& values) {
  const Variant variant{
      .size = kSize, .has_check = kHasCheck, .has_die = !kHasCheck && values.at("die") == "true"};
  return std::make_unique<GameOf<Rules, Knowledge>>(info, Rules(variant, max_plies_of(values)));
}

}  // namespace

GameInfo pillar_info() {
  return {.name = "pillar",
          .title = "Pillar chess",
          .standing = "published rules (Latypov, Gavrilov; as codified in Tavreli)",
          .rules = {max_plies_option("400")},
          .weights = kWeightInfo,
          .tuned = tuned::kPillar,
          .quiescence_plies = 4,
          .random_plies = 6,
          .bench_depth = 4,
          .make = make<8, true>};
}

GameInfo pillar_dice_info() {
  return {.name = "pillar-dice",
          .title = "Probabilistic pillar chess",
          .standing = "published core (Khaidarov, Latypov, Gavrilov), with some choices of ours",
          .rules = {{.name = "die",
                     .meaning = "without it every tower may move on every turn",
                     .usual = "true",
                     .choices = {"true", "false"}},
                    max_plies_option("400")},
          .weights = kWeightInfo,
          .tuned = tuned::kPillarDice,
          .quiescence_plies = 4,
          .random_plies = 6,
          .bench_depth = 3,
          .make = make<8, false>};
}

GameInfo pillar_dice_6_info() {
  GameInfo info = pillar_dice_info();
  info.name = "pillar-dice-6";
  info.title = "Probabilistic pillar chess, 6x6";
  info.tuned = tuned::kPillarDice6;
  info.make = make<6, false>;
  return info;
}

}  // namespace spar::pillar
