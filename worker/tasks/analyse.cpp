#include "worker/tasks/analyse.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/rules/opening.h"
#include "engine/rules/turn.h"
#include "engine/search/score.h"
#include "worker/errors/abandoned.h"
#include "worker/players/external/engine_pool.h"
#include "worker/players/external/scorer.h"
#include "worker/players/read_player.h"
#include "worker/tasks/genfens.h"

namespace spar {
namespace {

using Variation = v1::Analysis::Variation;
using Variations = std::span<const Variation* const>;

// Some positions, by index, and their scores under the player's own options.
struct Baseline {
  std::vector<int> positions;
  std::vector<int> scores;
};

class Prober {
 public:
  Prober(Scorer& scorer, const v1::Analysis& analysis, v1::AnalysisResult& result)
      : scorer_(&scorer), analysis_(&analysis), result_(&result) {}

  void probe_all(std::vector<int> positions) {
    if (analysis_->groups().empty()) return;
    Baseline base{.positions = std::move(positions)};
    base.scores = scorer_->score(base.positions);
    bool drifts = true;
    int number = 0;
    for (const v1::Analysis::Group& group : analysis_->groups()) {
      // The scores of an engine that remembers move a little with every pass.
      if (drifts) {
        const std::vector<int> before = std::exchange(base.scores, scorer_->score(base.positions));
        drifts = before != base.scores;
      }
      probe(std::vector(group.variations().pointer_begin(), group.variations().pointer_end()),
            number, base);
      number += group.variations_size();
    }
  }

 private:
  // Adaptive group testing: most terms are zero in most positions, so one search can clear a
  // position for many variations at once. `number` is that of the first variation.
  void probe(Variations variations, int number, const Baseline& base) {
    if (base.positions.empty() || variations.empty()) return;
    const auto first = changes(variations, &Variation::first, base);
    // A value that makes the engine fail changes no score, and must not hide the rest of its group.
    if (!first && variations.size() == 1) return;
    Baseline changed = first ? Baseline() : base;
    std::vector<int> by;
    for (std::size_t i = 0; first && i < first->size(); ++i) {
      if (std::abs((*first)[i]) < std::max<std::int64_t>(analysis_->least_change(), 1)) continue;
      changed.positions.push_back(base.positions[i]);
      changed.scores.push_back(base.scores[i]);
      by.push_back((*first)[i]);
    }
    if (variations.size() > 1) {
      // An engine's histories make each score depend a little on the searches before it.
      changed.scores = scorer_->score(changed.positions);
      const std::size_t part = variations.size() > 8 ? (variations.size() + 3) / 4 : 1;
      for (std::size_t i = 0; i < variations.size(); i += part) {
        probe(variations.subspan(i, std::min(part, variations.size() - i)),
              number + static_cast<int>(i), changed);
      }
      return;
    }
    const auto second = changes(variations, &Variation::second, changed);
    for (std::size_t i = 0; second && i < by.size(); ++i) {
      for (const int value : {number, changed.positions[i], by[i], (*second)[i]})
        result_->add_changes(value);
    }
  }

  // 0 where either search gives no evaluation, and nothing if the engine keeps failing.
  std::optional<std::vector<int>> changes(Variations variations,
                                          const std::string& (Variation::*value)() const,
                                          const Baseline& base) {
    Scorer::Overrides overrides;
    for (const Variation* variation : variations)
      overrides.emplace_back(variation->option(), (variation->*value)());
    auto scores = scorer_->score_with(std::move(overrides), base.positions);
    for (std::size_t i = 0; scores && i < scores->size(); ++i) {
      int& score = (*scores)[i];
      score = is_decisive(score) || is_decisive(base.scores[i]) ? 0 : score - base.scores[i];
    }
    return scores;
  }

  Scorer* scorer_;
  const v1::Analysis* analysis_;
  v1::AnalysisResult* result_;
};

void score_by_external(const Game& game, const v1::Player& player, const v1::Analysis& analysis,
                       EnginePool& engines, std::atomic<std::int64_t>& searches,
                       v1::AnalysisResult& result) {
  Scorer scorer(game, player, analysis, engines, searches);
  if (analysis.lists_options()) {
    for (std::string& option : scorer.numeric_options()) result.add_options(std::move(option));
  }

  std::vector<int> positions(analysis.positions_size());
  std::iota(positions.begin(), positions.end(), 0);
  const std::vector<int> scores =
      analysis.is_trial()
          ? scorer.score_with({}, positions).value_or(std::vector(positions.size(), kNoScore))
          : scorer.score(positions);
  result.mutable_scores()->Assign(scores.begin(), scores.end());
  if (!game.info().has_rules) {
    for (const int position : positions) result.add_first_moves(scorer.first_moves(position));
  }

  const std::int64_t largest = std::min<std::int64_t>(analysis.largest_score(), kMaxEvaluation);
  std::erase_if(positions, [&](int i) { return std::abs(result.scores(i)) > largest; });
  Prober(scorer, analysis, result).probe_all(std::move(positions));
  scorer.quit();
}

// Each position gets a new engine, as each game does.
void score_by_built_in(const Game& game, const v1::Player& player, const v1::Analysis& analysis,
                       const std::atomic<bool>& stop, std::atomic<std::int64_t>& searches,
                       v1::AnalysisResult& result) {
  const BuiltIn setting = read_built_in(player.built_in(), game);
  for (const v1::Analysis::Position& position : analysis.positions()) {
    const auto board =
        open_game(game, {.position = position.position(), .moves = position.moves()}).board;
    if (board->has_die()) board->roll(find_face(board->die(), position.roll()));
    if (board->legal_count() == 0) throw std::runtime_error("a position to analyse has no move");
    const auto engine = game.engine(setting, read_limit(player.limit()), steady_now);
    result.add_scores(engine->choose(*board, {}, stop).score);
    if (stop) throw Abandoned();
    ++searches;
  }
}

}  // namespace

v1::AnalysisResult analyse(const Game& game, const v1::Batch& batch, EnginePool& engines,
                           std::atomic<std::int64_t>& searches) {
  if (batch.players_size() != 1) throw std::runtime_error("an analysis needs one player");
  const v1::Player& player = batch.players(0);
  const v1::Analysis& analysis = batch.analysis();
  v1::AnalysisResult result;
  if (!player.has_external()) {
    score_by_built_in(game, player, analysis, engines.stop(), searches, result);
  } else if (!analysis.has_genfens()) {
    score_by_external(game, player, analysis, engines, searches, result);
  } else {
    v1::Analysis generated;
    for (const std::string& opening :
         generate_openings(game, player, analysis.genfens(), engines, searches)) {
      result.add_openings(opening);
      generated.add_positions()->set_position(opening);
    }
    if (analysis.genfens().scored())
      score_by_external(game, player, generated, engines, searches, result);
  }
  return result;
}

}  // namespace spar
