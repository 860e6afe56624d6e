#include "coordinator/runs/openings/openings_run.h"

#include <fmt/core.h>

#include "coordinator/model/fingerprint.h"
#include "coordinator/runs/openings/table.h"

namespace spar {

OpeningsRun::OpeningsRun(const Config& config)
    : config_(config),
      settings_(config.settings_as<OpeningsSettings>()),
      openings_(config),
      tallies_(settings_.tree->nodes().size()) {
  const std::vector<double> chances = chances_of_reaching(*settings_.tree);
  double so_far = 0;
  for (int node = 0; node < std::ssize(chances); ++node) {
    if (!settings_.tree->nodes()[node].branches.empty()) continue;
    ends_.push_back(node);
    chances_so_far_.push_back(so_far += chances[node]);
  }
}

// Multiples of the golden ratio fill the unit interval evenly at every length, so each end has its
// share of the games at any point of the run.
int OpeningsRun::end_of(std::int64_t number) const {
  if (number < std::ssize(ends_)) return ends_[number];
  const double point = std::ldexp(static_cast<double>(number * kGoldenGamma), -64);
  const auto found = std::upper_bound(chances_so_far_.begin(), chances_so_far_.end() - 1, point);
  return ends_[found - chances_so_far_.begin()];
}

Fixture OpeningsRun::fixture(std::int64_t number) const {
  Opening opening = openings_.at(number);
  append_word(opening.moves, settings_.tree->line(end_of(number)));
  return {.first = config_.players[0], .second = config_.players[0], .opening = std::move(opening)};
}

void OpeningsRun::absorb(const PlayedGame& game) {
  const int end = end_of(game.number);
  const GameOutcome outcome{.result = game.result,
                            .plies = static_cast<int>(game.plies()),
                            .number = static_cast<int>(game.number)};
  const bool is_repeat = !seen_.insert(derive(fingerprint(game), end)).second;
  tallies_[end].add_unit({&outcome, 1}, is_repeat);
  all_.add_unit({&outcome, 1}, is_repeat);
}

Progress OpeningsRun::progress() const {
  return {.total = settings_.games,
          .note = all_.games() > 0 ? fmt::format("first player {:.1f}%", 100 * all_.score()) : ""};
}

std::any OpeningsRun::results() const {
  const OpeningTree& tree = *settings_.tree;
  const LineValues values = explored_values(tree, tallies_);
  TreeMoves moves = moves_of(tree, values, *settings_.names);
  mark_main_moves(moves, merit_by_best_play);
  OpeningTable table =
      make_table(*make_game(*config_.game, config_.rules), tree, values[0], std::move(moves));
  table.plies = settings_.plies;
  table.continuation = fmt::format("every legal move is equally likely up to ply {}; {}",
                                   settings_.plies, play_after_tree(config_));
  return table;
}

}  // namespace spar
