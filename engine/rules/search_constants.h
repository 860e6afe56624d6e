// The numbers that steer the built-in search. Users set and tune them by name, beside the weights.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spar {

enum SearchConstant : std::uint8_t {
  kQuiescencePlies,
  kForcedPlies,
  kKillerMerit,
  kSecondKillerMerit,
  kMoveScoreScale,
  kHistoryRate,
  kMovesAhead,
  kForcedExtension,
  kHistoryPenalty,
  kAspiration,
  kReverseFutilityMargin,
  kFutilityMargin,
  kSureMoves,
  kLateMoves,  // Late move pruning.
  kReduction,  // Late move reductions, with the next two.
  kReductionMerit,
  kReductionAtCut,
  kInternalReductionDepth,
  kGainRate,
  kLazyMargin,
  kSearchConstantCount,
};

// The dice search does not use this constant or later ones.
inline constexpr SearchConstant kFirstWithoutDie = kHistoryPenalty;

using SearchConstants = std::array<int, kSearchConstantCount>;

struct SearchConstantInfo {
  std::string_view name;
  std::string_view meaning;
  int usual = 0;  // Unless a game has its own.
  int min = 0;
  int max = 0;
};

inline constexpr auto kSearchConstantInfo = std::to_array<SearchConstantInfo>({
    {"search_quiescence_plies", "plies of forcing moves beyond the depth", 0, 0, 12},
    {"search_forced_plies", "plies of forced turns beyond the depth", 8, 0, 16},
    {"search_killer", "merit of the last move to cut off at this ply, in 64ths of a full history",
     192, 0, 256},
    {"search_second_killer", "the same for the one before it", 128, 0, 256},
    {"search_promise", "64ths of the game's own opinion of a move that count in its merit", 64, 0,
     128},
    {"search_history_rate", "1024ths of the way to a full history for a cut-off at depth 1", 16, 0,
     256},
    {"search_moves_ahead", "on a clock, a move takes about this share of the time left", 14, 2, 50},
    {"search_forced_extension", "a forced turn with at most so many moves costs no depth", 0, 0,
     32},
    {"search_history_penalty", "1024ths of the way back for each move that was tried before it", 16,
     0, 256},
    {"search_aspiration", "each iteration first looks this near the last one's score", 100, 10,
     1000},
    {"search_stand_margin", "a lead of this much for each ply of depth is trusted unsearched", 150,
     20, 600},
    {"search_futility_margin", "trailing by this much for each ply, only the sure moves are tried",
     150, 20, 600},
    {"search_sure_moves", "so many moves are tried, whatever the evaluation", 4, 1, 24},
    {"search_late_moves", "so many more otherwise, times 1 + a sixth of the depth squared", 8, 0,
     64},
    {"search_reduction", "64ths of a ply less, for each ln(depth) times ln(place in the order)", 32,
     0, 128},
    {"search_reduction_merit", "64ths of a ply given back for the merit of a full history", 48, 0,
     192},
    {"search_reduction_at_cut", "64ths of a ply less where a cut-off was expected", 32, 0, 128},
    {"search_doubt_depth",
     "from this depth on, a position with no move in the table gets a ply less", 4, 2, 64},
    {"search_gain_rate", "1024ths of the way to a full history for a move that gains 256 points", 0,
     0, 320},
    {"search_lazy_margin",
     "the network is left out if a score without it is this far from mattering", 200, 0, 2000},
});

static_assert(kSearchConstantInfo.size() == kSearchConstantCount);

// A game's own default for a constant.
struct ConstantOverride {
  SearchConstant constant;
  int value;
};

}  // namespace spar
