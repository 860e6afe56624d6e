#include "coordinator/model/analysis.h"

#include <algorithm>
#include <utility>

#include "engine/search/score.h"

namespace spar {

bool AnalysisResult::answers(const Analysis& analysis) const {
  std::int64_t variations = 0;
  for (const auto& group : *analysis.groups) variations += std::ssize(group);
  const auto is_score = [](int score) {
    return (score >= -kWin && score <= kWin) || score == kNoScore;
  };
  const auto is_change = [](int by) { return by >= -2 * kWin && by <= 2 * kWin; };
  std::pair last(0, -1);
  const auto is_next = [&](const Change& change) {
    const std::pair place(change.variation, change.position);
    return std::exchange(last, place) < place && change.variation < variations &&
           change.position >= 0 && change.position < std::ssize(scores) &&
           std::ranges::all_of(change.by, is_change);
  };
  const auto [count, seed, is_scored, words] = analysis.genfens.value_or(Analysis::Genfens());
  if (std::ssize(openings) > count || openings.empty() != (count == 0)) return false;
  return scores.size() == analysis.positions->size() + (is_scored ? openings.size() : 0) &&
         std::ranges::all_of(scores, is_score) &&
         (movers.empty() || movers.size() == scores.size()) &&
         std::ranges::all_of(changes, is_next) && (analysis.lists_options || options.empty());
}

}  // namespace spar
