#include "coordinator/optimizers/probing/probing.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "engine/search/score.h"

namespace spar {
namespace {

using OptionGroup = std::vector<ProbePlan::Option>;

// As in Dorfman's group testing, options that each change a share p of the scores go in groups of
// 1 / sqrt(p).
std::vector<OptionGroup> grouped(std::vector<ProbePlan::Option> options) {
  constexpr double kLeastShare = 0.001;
  std::ranges::stable_sort(options, {}, &ProbePlan::Option::share);
  std::vector<OptionGroup> groups;
  for (const ProbePlan::Option& option : options) {
    const auto size = groups.empty() ? 0 : static_cast<double>(groups.back().size() + 1);
    if (groups.empty() || size * size * std::max(option.share, kLeastShare) > 1)
      groups.emplace_back();
    groups.back().push_back(option);
  }
  return groups;
}

// The searches for each position; see the worker's analyse.cpp.
double cost_of(const OptionGroup& group) {
  constexpr double kMostToSplit = 12;
  double changes = 0;
  for (const ProbePlan::Option& option : group) changes += option.share;
  const double splitting =
      group.size() == 1 ? 0 : std::min(static_cast<double>(group.size() + 1), kMostToSplit);
  return 1 + changes + (std::min(changes, 1.0) * splitting);
}

// Either side of `value`; or, near a bound, one step and two away from it.
std::array<double, 2> two_values(const Parameter& parameter, double value, double step) {
  if (value + step > parameter.max) return {value - step, value - (2 * step)};
  if (value - step < parameter.min) return {value + step, value + (2 * step)};
  return {value + step, value - step};
}

std::size_t bytes_of(const Analysis::Position& position) {
  return position.position.size() + position.moves.size() + position.move.size();
}

}  // namespace

double ProbePlan::searches_a_position() const {
  double searches = 1;
  for (const OptionGroup& group : grouped(options)) searches += cost_of(group);
  return searches;
}

Probing::Probing(Player player, std::span<const Parameter> parameters,
                 std::span<const double> values, const ProbePlan& plan,
                 std::vector<Analysis::Position> positions)
    : parts_(1),
      least_change_(plan.least_change),
      largest_score_(plan.largest_score),
      probes_{.sensitivities = std::vector<Sensitivity>(parameters.size())} {
  constexpr double kSearchesInAPart = 32;
  constexpr std::size_t kMostOptionsInAPart = 256;
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < player.options.size(); ++i) places[player.options[i].name] = i;

  std::vector groups{std::make_shared<Analysis::Groups>()};
  double searches = 0;
  for (const OptionGroup& group : grouped(plan.options)) {
    if (searches >= kSearchesInAPart || parts_.back().size() >= kMostOptionsInAPart) {
      parts_.emplace_back();
      groups.push_back(std::make_shared<Analysis::Groups>());
      searches = 0;
    }
    searches += cost_of(group);
    auto& variations = groups.back()->emplace_back();
    for (const ProbePlan::Option& option : group) {
      const Parameter& parameter = parameters[option.parameter];
      const double value = parameter.rounded(values[option.parameter]);
      const auto [first, second] = two_values(parameter, value, option.step);
      variations.push_back({.option = places.at(parameter.name),
                            .values = {parameter.text(first), parameter.text(second)}});
      parts_.back().push_back(
          {.parameter = option.parameter, .by = {first - value, second - value}});
    }
  }
  player.limit = {.depth = 1};
  add_analyses({.player = std::make_shared<Player>(std::move(player)),
                .least_change = plan.least_change,
                .largest_score = plan.largest_score,
                .is_trial = plan.is_trial},
               groups, std::move(positions));
}

void Probing::add_analyses(Analysis analysis,
                           std::span<const std::shared_ptr<Analysis::Groups>> parts,
                           std::vector<Analysis::Position> positions) {
  // Each change of options has a cost of its own, which a block of positions shares.
  constexpr std::size_t kLargestBlock = 1024;
  constexpr std::size_t kMostBytes = 1 << 20;
  const std::size_t blocks = (positions.size() / kLargestBlock) + 1;
  const std::size_t size = (positions.size() + blocks - 1) / blocks;
  for (auto next = positions.begin(); next != positions.end();) {
    auto block = std::make_shared<std::vector<Analysis::Position>>();
    for (std::size_t bytes = 0;
         next != positions.end() && block->size() < size && bytes < kMostBytes;)
      bytes += bytes_of(block->emplace_back(std::move(*next++)));
    analysis.positions = block;
    for (const auto& groups : parts) {
      analysis.groups = groups;
      analyses_.push_back(analysis);
    }
  }
}

void Probing::absorb(const AnalysisResult& result) {
  const std::size_t part = absorbed_++ % parts_.size();
  for (const AnalysisResult::Change& change : result.changes)
    add_slope(parts_[part][change.variation], change);
  if (part + 1 < parts_.size()) return;

  for (const int score : result.scores)
    probes_.scores.push_back(std::abs(score) <= largest_score_ ? score : kNoScore);
  probes_.movers.insert(probes_.movers.end(), result.movers.begin(), result.movers.end());
  std::ranges::sort(block_, {},
                    [](const auto& slope) { return std::pair(slope.row(), slope.col()); });
  auto& slopes =
      probes_.slopes.emplace_back(std::ssize(result.scores), std::ssize(probes_.sensitivities));
  slopes.reserve(std::ssize(block_));
  auto next = block_.begin();
  for (int row = 0; row < slopes.rows(); ++row) {
    slopes.startVec(row);
    for (; next != block_.end() && next->row() == row; ++next)
      slopes.insertBack(row, next->col()) = next->value();
  }
  slopes.finalize();
  block_.clear();
}

// A score at depth 1 is a maximum over moves or captures, so it has kinks, and pruning gives it
// jumps. The monotonized central limiter takes the mean of the two slopes where they agree, and is
// cautious where they do not.
void Probing::add_slope(const Shift& shift, const AnalysisResult::Change& change) {
  constexpr std::size_t kMostSlopes = 255;
  // The same change under both values is the engine's noise.
  if (std::abs(change.by[0] - change.by[1]) < least_change_) return;
  const double first = change.by[0] / shift.by[0];
  const double second = change.by[1] / shift.by[1];
  const double least = std::min(std::abs(first), std::abs(second));
  const double most = std::max(std::abs(first), std::abs(second));
  const bool is_proportional = first * second > 0 && most <= 1.5 * least;
  Sensitivity& sensitivity = probes_.sensitivities[shift.parameter];
  ++sensitivity.moved;
  sensitivity.proportional += static_cast<int>(is_proportional);
  auto& sizes = is_proportional ? sensitivity.proportional_slopes : sensitivity.other_slopes;
  if (sizes.size() < kMostSlopes) sizes.push_back(static_cast<float>(std::abs(first)));
  if (first * second <= 0) return;
  const double slope = std::copysign(std::min((least + most) / 2, 2 * least), first);
  block_.emplace_back(change.position, static_cast<int>(shift.parameter), slope);
}

double Probing::share_done() const {
  return static_cast<double>(absorbed_) / static_cast<double>(analyses_.size());
}

}  // namespace spar
