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
  kPromiseScale,
  kHistoryRate,
  kMovesAhead,
  kSearchConstantCount,
};

using SearchConstants = std::array<int, kSearchConstantCount>;

struct SearchConstantInfo {
  std::string_view name;
  std::string_view meaning;
  int usual = 0;
  int min = 0;
  int max = 0;
};

inline constexpr auto kSearchConstantInfo = std::to_array<SearchConstantInfo>({
    // Each game has its own usual value of the first.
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
});

static_assert(kSearchConstantInfo.size() == kSearchConstantCount);

}  // namespace spar
