#include "engine/loa/loa.h"

#include "engine/game/game_of.h"
#include "engine/loa/knowledge.h"
#include "engine/loa/rules.h"
#include "tuned/loa.h"

namespace spar::loa {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({{'L', "piece"}});

int fold_all_ways(int square) {
  return square_at(std::max(from_edge(file_of(square)), from_edge(rank_of(square))),
                   ring_of(square));
}

}  // namespace

GameInfo game_info() {
  return {
      .name = "loa",
      .title = "Lines of Action",
      .standing = "published rules (Soucie; Sackson 1969)",
      .look = {.how_to_play = "Join all your pieces into one group; diagonal neighbours count. A "
                              "piece moves along a rank, file or diagonal by exactly as many "
                              "squares as there are pieces on that whole line. It may jump your "
                              "own pieces but not the enemy's, and captures by landing on one.",
               .black = kFirst,
               .pieces = kPieces,
               .table_square = fold_all_ways},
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
