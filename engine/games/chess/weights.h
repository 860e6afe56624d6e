#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/games/chess/state.h"
#include "engine/rules/weights.h"

namespace spar::chess {

// The kings have a second table, for when the enemy has little left to attack them with.
inline constexpr int kLateKing = kKinds;
inline constexpr auto kTableNames = std::to_array<std::string_view>(
    {"pawn", "knight", "bishop", "rook", "queen", "king", "late_king"});

// Material by Kind, then the piece-square tables, from White's side. Files e to h mirror a to d.
// The pawns' table lacks the first and last rank.
inline constexpr int kMaterialWeights = kKing;
inline constexpr int kWeightCount =
    kMaterialWeights + (32 * static_cast<int>(kTableNames.size())) - 8;

constexpr int table_weight(int table, Side side, int square) {
  const int file = from_edge(file_of(square));
  return kMaterialWeights + (32 * table) - (table == kPawn ? 4 : 8) + (4 * rank_for(side, square)) +
         file;
}

inline std::span<const WeightInfo> weight_info() {
  static std::array<std::string, kWeightCount> names;
  static const auto kInfo = [] {
    std::array<WeightInfo, kWeightCount> info = {{
        {"pawn", "pawns", 100},
        {"knight", "knights", 300},
        {"bishop", "bishops", 300},
        {"rook", "rooks", 500},
        {"queen", "queens", 900},
    }};
    for (int table = 0; table < std::ssize(kTableNames); ++table) {
      const std::string_view meaning =
          table < kLateKing ? "such pieces there, or on the mirrored file"
                            : "the king's instead, once the enemy has 13 points of pieces or fewer";
      for (const int square :
           SquaresOf((kFileA * 0x0f) & ~(table == kPawn ? kRank1 | kRank8 : 0))) {
        const int weight = table_weight(table, kFirst, square);
        names[weight] = std::string(kTableNames[table]) + '_' + square_text(square);
        info[weight] = {.name = names[weight], .meaning = meaning};
      }
    }
    return info;
  }();
  return kInfo;
}

}  // namespace spar::chess
