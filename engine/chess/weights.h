#pragma once

#include <array>
#include <string_view>

#include "engine/chess/state.h"
#include "engine/game/weights.h"

namespace spar::chess {

// The kings have a second table, for when the enemy has little left to attack them with.
inline constexpr int kLateKing = kKinds;
inline constexpr auto kTableNames = std::to_array<std::string_view>(
    {"pawn", "knight", "bishop", "rook", "queen", "king", "late_king"});

// Material by Kind, then the tables. Each has the files a to d, which stand for h to e too, on the
// ranks as White sees them; the pawns' lacks the first and the last.
inline constexpr int kMaterialWeights = kKing;
inline constexpr int kWeightCount =
    kMaterialWeights + (32 * static_cast<int>(kTableNames.size())) - 8;

constexpr int table_weight(int table, Side side, int square) {
  const int file = from_edge(file_of(square));
  return kMaterialWeights + (32 * table) - (table == kPawn ? 4 : 8) + (4 * rank_for(side, square)) +
         file;
}

// As in "knight_c3", ended by a zero.
inline constexpr auto kTableWeightNames = [] {
  std::array<std::array<char, 16>, kWeightCount> names{};
  for (int table = 0; table < std::ssize(kTableNames); ++table) {
    for (const int square : SquaresOf((kFileA * 0x0f) & ~(table == kPawn ? kRank1 | kRank8 : 0))) {
      const std::array suffix = {'_', static_cast<char>('a' + file_of(square)),
                                 static_cast<char>('1' + rank_of(square))};
      std::ranges::copy(
          suffix,
          std::ranges::copy(kTableNames[table], names[table_weight(table, kFirst, square)].begin())
              .out);
    }
  }
  return names;
}();

inline constexpr auto kWeightInfo = [] {
  std::array<WeightInfo, kWeightCount> info = {{{"pawn", "pawns", 100},
                                                {"knight", "knights", 300},
                                                {"bishop", "bishops", 300},
                                                {"rook", "rooks", 500},
                                                {"queen", "queens", 900}}};
  for (int weight = kMaterialWeights; weight < kWeightCount; ++weight) {
    info[weight] = {
        .name = kTableWeightNames[weight].data(),
        .meaning = weight < table_weight(kLateKing, kFirst, 0)
                       ? "such pieces there, or on the mirrored file"
                       : "the king's instead, once the enemy has 13 points of pieces or fewer"};
  }
  return info;
}();

}  // namespace spar::chess
