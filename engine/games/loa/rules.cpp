#include "engine/games/loa/rules.h"

namespace spar::loa {

std::vector<RuleOption> Rules::options() {
  return {
      {.name = "both_connect",
       .meaning = "who wins when a move connects both sides",
       .usual = "draw",
       .choices = {"draw", "mover"}},
      {.name = "no_move",
       .meaning = "what happens to a side that cannot move",
       .usual = "pass",
       .choices = {"pass", "loss"}},
      {.name = "repetitions",
       .meaning = "which occurrence of a position draws",
       .usual = "2",
       .choices = {"2", "3"}},
      {.name = "setup",
       .meaning = "the start position",
       .usual = "standard",
       .choices = {"standard", "scrambled"}},
      max_plies_option("1000"),
  };
}

Rules::Rules(const RuleValues& values)
    : mover_wins_both_(values.at("both_connect") == "mover"),
      no_move_loses_(values.at("no_move") == "loss"),
      scrambled_(values.at("setup") == "scrambled"),
      draws_{.repetitions = std::stoi(values.at("repetitions")),
             .max_plies = max_plies_of(values)} {}

State Rules::start() const {
  static const State kStandard = parse_position("1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 w");
  static const State kScrambled = parse_position("1lLlLlL1/L6l/l6L/L6l/l6L/L6l/l6L/1LlLlLl1 w");
  return scrambled_ ? kScrambled : kStandard;
}

// The rules treat all eight symmetries of the square alike. Two reflections in turn visit them all.
std::uint64_t Rules::symmetric_hash(const State& state) {
  std::uint64_t least = hash(state);
  Bits own = state.own;
  Bits enemy = state.enemy;
  for (int image = 1; image < 8; ++image) {
    const auto reflect = image % 2 == 0 ? flip_ranks : transpose;
    own = reflect(own);
    enemy = reflect(enemy);
    least = std::min(least, hash_of(own, enemy, state.mover));
  }
  return least;
}

}  // namespace spar::loa
