#include "coordinator/runs/match/judge_size.h"

#include <algorithm>

#include "engine/search/budget.h"

namespace spar {
namespace {

// For each face. A larger judge explains more of a result, but less and less so.
constexpr int kSmallestJudge = 30;
constexpr int kLargestJudge = 2000;

// What the players spend on a move, shared out among the faces. An external engine is taken to be
// no quicker than the built-in one.
double nodes_for_each_face(const Config& config) {
  double nodes = 0;
  for (const SharedPlayer& player : config.players)
    nodes += static_cast<double>(expected_nodes(player->limit));
  const Die die = make_game(*config.game, config.rules)->board("")->die();
  return nodes / static_cast<double>(config.players.size() * die.size());
}

}  // namespace

// Weak players add luck of their own, which no judge of rolls sees, so it asks for twice the cost.
bool is_judge_worthwhile(const Config& config) {
  return make_game(*config.game, config.rules)->has_die() &&
         2 * kSmallestJudge / nodes_for_each_face(config) < config.game->luck_worth - 1;
}

int judge_nodes_for(const Config& config) {
  constexpr double kShareOfTime = 0.25;
  return static_cast<int>(std::clamp<double>(kShareOfTime * nodes_for_each_face(config),
                                             kSmallestJudge, kLargestJudge));
}

}  // namespace spar
