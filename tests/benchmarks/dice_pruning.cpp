// Prints the nodes that the dice search needs with and without pruning, for the same values.
#include <fmt/core.h>

#include "engine/games/bashni/terms.h"
#include "engine/games/pillar/terms.h"
#include "engine/games/shatranj/terms.h"
#include "tests/support/expectiminimax.h"

namespace spar {
namespace {

template <class K, class R>
void compare(const R& rules, std::string_view game, int depth) {
  constexpr int kPositions = 10;

  std::int64_t unpruned = 0;
  std::int64_t pruned = 0;
  for (int seed = 0; seed < kPositions; ++seed) {
    const DiceTrial<R, K> trial(rules, game, 4 + seed, seed);
    int reached = depth;
    pruned += trial.pruned(reached).nodes;
    unpruned += trial.plain(reached).nodes;
  }
  fmt::print("{:<14} {:>5} {:>12} {:>10} {:>7.1f}%\n", game, depth, unpruned, pruned,
             100 - (100 * static_cast<double>(pruned) / static_cast<double>(unpruned)));
}

void compare_all() {
  fmt::print("{:<14} {:>5} {:>12} {:>10} {:>8}\n", "game", "depth", "unpruned", "pruned", "saved");
  compare<pillar::Evaluator>(pillar::Rules({.has_check = false, .has_die = true}, 400),
                             "pillar-dice", 2);
  compare<pillar::Evaluator>(pillar::Rules({.size = 6, .has_check = false, .has_die = true}, 400),
                             "pillar-dice-6", 2);
  compare<bashni::Evaluator>(bashni::Rules(true, 400), "citadel", 4);
  compare<shatranj::Evaluator>(shatranj::Rules(find_game("shatranj-dice").usual_rules()),
                               "shatranj-dice", 4);
}

}  // namespace
}  // namespace spar

int main() { spar::compare_all(); }  // NOLINT(bugprone-exception-escape)
