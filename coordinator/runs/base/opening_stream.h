#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "coordinator/model/analysis.h"
#include "coordinator/runs/base/opening_source.h"

namespace spar {

// How many games to plan beyond those that have been played. It starts small, since the openings of
// games that are never played may have been rated in vain, and grows to fill any fleet.
constexpr std::int64_t lookahead_after(std::int64_t games) {
  return std::clamp<std::int64_t>(games, 1024, 262'144);
}

// Each analysis starts an engine, which should take little time beside its searches.
inline constexpr int kPositionsInAnalysis = 128;

// The player as it rates openings. A clock would make them depend on the machine.
SharedPlayer rater_of(Player player);

// A config's openings with their random plies played out, no two of them reaching one position.
// Workers make those of `genfens` and rate them for `scores`, a block in each analysis. Neither the
// blocks nor the openings depend on when they are asked for.
class OpeningStream {
 public:
  // If it `may_add_plies`, a book that is used up comes again with the game's usual random plies.
  explicit OpeningStream(const Config& config, bool may_add_plies = false);

  // Nothing if it is exhausted, or needs analyses first.
  std::optional<Opening> take();
  [[nodiscard]] bool is_exhausted() const {
    return is_drained_ && ready_.empty() && analyses_.empty();
  }

  // Asks for enough analyses to bring about that many openings, unless some are under way.
  void ask_for(std::int64_t openings);
  // As in WorkBetweenGames.
  [[nodiscard]] std::span<const Analysis> analyses() const;
  void absorb(const AnalysisResult& result);
  [[nodiscard]] std::optional<std::string> failure() const;

 private:
  std::optional<Opening> draw();
  bool is_new(const Board& board);
  void ask_for_block();
  void absorb_generated(const AnalysisResult& result);
  void keep_if_in_window(Opening opening, int score);

  StartFrom start_;
  std::shared_ptr<const Game> game_;
  Guide guide_;
  OpeningSource source_;
  std::optional<std::int64_t> count_;  // Of the source's openings, if that is known.
  bool may_add_plies_;
  SharedPlayer rater_;
  std::uint64_t genfens_seed_;

  std::int64_t drawn_ = 0;  // Openings, or blocks of genfens.
  std::unordered_set<std::uint64_t> reached_;
  int repeats_ = 0;  // In a row.
  bool is_drained_ = false;

  std::vector<Analysis> analyses_;
  std::deque<Opening> candidates_;  // Those of the analyses, in order.
  std::deque<Opening> ready_;
  std::int64_t offered_ = 0;
  std::int64_t kept_ = 0;
  int rejected_ = 0;                  // In a row.
  std::optional<ScoreWindow> leads_;  // The least and the most that were seen.
};

}  // namespace spar
