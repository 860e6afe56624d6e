#include "engine/games/dual/dual.h"

#include "engine/games/dual/terms.h"
#include "engine/search/game_of.h"
#include "tuned/dual.h"

namespace spar::dual {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({{'T', "token"}, {'K', "king", "♚"}});

constexpr std::string_view kHowToPlay =
    "Capture the king. Lift any number of tokens from a tower: one moves as a pawn, two also as "
    "a knight, three also as a bishop, and four or five also as a rook. They join your own "
    "towers, up to five high, and remove the enemy's whole. In the enemy's half, a tower of five "
    "may instead breed a token on an empty square beside it.";

}  // namespace

GameInfo game_info() {
  return {.name = "dual",
          .title = "Dual chess",
          .rules_source = "a reconstruction from a short description (Gavrilov, Elkin)",
          .presentation = {.how_to_play = kHowToPlay, .pieces = kPieces},
          .rules = {max_plies_option("400")},
          .weights = weight_info(),
          .tuned = tuned::kDual,
          .search = {{kQuiescencePlies, 4}},
          .random_plies = 8,
          .bench_depth = 6,
          .make = GameOf<Rules, Evaluator>::make};
}

}  // namespace spar::dual
